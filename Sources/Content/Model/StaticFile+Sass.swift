import Support

extension RelativePath {
    package var isSass: Bool { fileExtension == "scss" || fileExtension == "sass" }

    /// Where a Sass file is published once it is compiled. Nil for a partial, whose name or folder starts with `_`.
    package var compiledSassPath: RelativePath? {
        segments.contains { $0.hasPrefix("_") } ? nil : RelativePath(withoutExtension + ".css")
    }
}

extension StaticFile {
    /// Whether it is Sass that is published as CSS, and not copied.
    package var becomesCSS: Bool { entry.path.isSass && !path.isSass }

    /// The files with each Sass file at the path of its CSS, and without the partials, if the settings ask for that.
    static func compilingSass(_ files: [StaticFile], settings: Settings) -> [StaticFile] {
        guard settings.compileSass?.value == true else { return files }
        let unrendered = settings.skipRender.map(Glob.init)
        return files.compactMap { file in
            guard file.path.isSass, !file.isAttachment, !unrendered.match(file.entry.path) else { return file }
            return file.path.compiledSassPath.map { StaticFile(entry: file.entry, path: $0) }
        }
    }
}
