import Support

/// What the path of a post or page says once its ending and its language are taken off.
package struct DocumentName: Sendable {
    /// A place in the site's languages.
    package let edition: Int
    /// The path without the ending, or the language before that. Translations share the folder of this name.
    package let base: String
    /// The same without a folder that is named for the language. Translations share it.
    let stem: String

    /// `lang` is what the front matter says. The file's name wins, since a translation often starts as a copy.
    init(of path: RelativePath, lang: String? = nil, among languages: [SiteLanguage]) {
        let whole = path.withoutExtension
        guard languages.count > 1 else {
            edition = 0
            base = whole
            stem = whole
            return
        }
        let suffix = whole.pieces(separatedBy: "/").last?.pieces(separatedBy: ".").dropFirst().last
        let named = suffix.flatMap(languages.place(of:))
        let edition = named ?? lang.flatMap(languages.place(of:)) ?? 0
        self.edition = edition
        base = named == nil ? whole : whole.removing(suffix: "." + (suffix ?? "")) ?? whole
        var segments = base.pieces(separatedBy: "/")
        let folder = segments.dropLast().prefix(2).firstIndex { $0 + "/" == languages[edition].prefix }
        if let folder { segments.remove(at: folder) }
        stem = segments.joined(separator: "/")
    }

    /// The folder that an `index.md` stands for.
    var indexedFolder: RelativePath? { base.removing(suffix: "/index").flatMap(RelativePath.init) }
}
