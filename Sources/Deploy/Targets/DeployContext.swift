import LenientCoding
import Support

/// What a deploy needs to know of the site, the machine and the person.
package struct DeployContext {
    var siteRoot: String
    /// The sources and the output, which a deploy must not write into.
    var ownFolders: [String]
    var stateFolder: String
    package var environment: [String: String]
    var askpassProgram: String
    var askSecret: ((String) -> String?)?

    /// `askpassProgram` answers ssh's questions by `SSHPrompt`. `askSecret` is nil when nobody is there to ask.
    package init(
        siteRoot: String, ownFolders: [String], stateFolder: String, environment: [String: String],
        askpassProgram: String, askSecret: ((String) -> String?)?
    ) {
        self.siteRoot = siteRoot
        self.ownFolders = ownFolders
        self.stateFolder = stateFolder
        self.environment = environment
        self.askpassProgram = askpassProgram
        self.askSecret = askSecret
    }

    /// The full path of the file that a key names, or nil if the key is not set.
    func existingFile(_ path: Located<String>?) throws(Diagnostic) -> String? {
        guard let path else { return nil }
        let resolved = Files.resolve(path.value, from: siteRoot)
        guard Files.isFile(resolved) else { throw .error("there is no file \(resolved)", at: path.location) }
        return resolved
    }
}
