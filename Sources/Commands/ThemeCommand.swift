import Content
import Rendering
import Support

extension Command {
    static let theme: Command = Command(
        name: "theme", operands: "new NAME | eject [FILE...]", operandCount: 1...Int.max,
        completion: .words(["new", "eject"]),
        summary: "Start a theme, or copy the built-in one to change it",
        details: """
            'new' starts themes/NAME, which falls back on the built-in theme for every file that it lacks.
            'eject' copies the built-in theme's files, or only those named, into the site's theme.
            Neither overwrites a file.
            """, options: [.site]
    ) { invocation in
        let action = invocation.operands[0]
        let names = Array(invocation.operands.dropFirst())
        guard action == "eject" || action == "new" && names.count == 1 else {
            throw invocation.mistake(
                action == "new" ? "'theme new' needs one NAME" : "'theme' cannot '\(action)'",
                help: action == "new" ? nil : suggestion(for: action, in: ["new", "eject"]))
        }
        let site = try invocation.openSite()
        let start =
            action == "new" ? try ThemeStart(new: names[0], in: site) : try ThemeStart(ejecting: names, into: site)
        var written = 0
        for (path, bytes) in start.files {
            do throws(FileError) {
                try Files.write(bytes, to: "\(site.root)/themes/\(start.name)" / path, exclusive: true)
                written += 1
            } catch {
                guard error.isTaken else { throw error }
                invocation.console.report([
                    .notice("this already exists, and is left as it is", path: "themes/\(start.name)" / path)
                ])
            }
        }
        let next =
            site.settings.theme.value == start.name
            ? "" : " Set 'theme: \(start.name)' in \(site.layout.settingsFile) to use it."
        invocation.console.say("Wrote \(counted(written, "file")) to themes/\(start.name)/." + next)
    }
}
