import Content
import Support

/// The files with which someone starts to make or change a theme.
package struct ThemeStart {
    /// The folder in `themes/` that they belong in.
    package let name: String
    package let files: [(path: RelativePath, bytes: Bytes)]

    /// A theme that looks like the built-in one, with a place for each kind of change.
    package init(new name: String, in site: SiteFolder) throws(Diagnostic) {
        guard RelativePath(name)?.name == name, !name.hasPrefix("."), name == name.printable.trimmed else {
            throw .error("'\(name)' cannot be a theme's name", help: "use a plain folder name, like paper")
        }
        guard !Files.exists("\(site.root)/themes/\(name)") else {
            throw .error(
                "this already exists, and is left as it is", path: "themes/" + name, help: "choose another name")
        }
        self.name = name
        let texts: [(StaticString, String)] = [
            (
                "theme.yml",
                "# Defaults for `theme_config`, which templates read as `theme`. They add to the built-in theme's.\naccent: \"#0b6e5a\"\n"
            ),
            ("static/theme/own.css", "/* Loaded after the built-in theme's styles. */\n"),
            (
                "templates/base.html",
                """
                {# Every page extends this one. 'apus theme eject FILE' copies any other file here to change. #}
                {% extends "default/base.html" %}
                {% block head %}{{ super() }}<link rel="stylesheet" href="{{ asset('theme/own.css') }}">{% endblock %}

                """
            ),
        ]
        files = texts.map { (RelativePath(literal: $0), Bytes($1.utf8)) }
    }

    /// The built-in theme's files, or those that `wanted` names by path, folder or file name. They go to the site's
    /// theme, unless that is one of Hexo's.
    package init(ejecting wanted: [String], into site: SiteFolder) throws(Diagnostic) {
        let all = ThemeFiles.builtIn.sorted { $0.key < $1.key }.map { (path: $0.key, bytes: $0.value) }
        func names(of path: RelativePath) -> [String] { [path.string, path.name] + path.ancestors.map(\.string) }
        let wanted = wanted.map { $0.trimming { $0 == "/" } }
        let known = all.flatMap { names(of: $0.path) }
        if let unknown = wanted.first(where: { !known.contains($0) }) {
            throw .error(
                "the built-in theme has no file '\(unknown)'",
                help: suggestion(for: unknown, in: known) ?? "name one like templates/post.html")
        }
        let theme = ThemeFiles(of: site)
        name = theme.own.isEmpty ? "default" : theme.ownName
        files = all.filter { wanted.isEmpty || names(of: $0.path).contains(where: wanted.contains) }
    }
}
