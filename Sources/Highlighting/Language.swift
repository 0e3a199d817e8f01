import Support

/// A language that can be highlighted.
package struct Language: Sendable {
    /// As readers know it, such as "Objective-C".
    package let title: String
    /// In lowercase; the first is the usual one.
    package let names: [String]
    private let load: @Sendable () -> Table

    var table: Table { load() }

    /// Finds a language by any of its names, in any letter case.
    package init?(named name: String) {
        guard let language = Self.byName[name] ?? Self.byName[name.lowercased()] else { return nil }
        self = language
    }

    private init(_ title: String, _ names: String, _ table: @autoclosure @escaping @Sendable () -> Table) {
        (self.title, self.names, load) = (title, names.pieces(separatedBy: " "), table)
    }

    private static let byName: [String: Language] = Dictionary(
        all.flatMap { language in language.names.map { ($0, language) } }
    ) { first, _ in first }

    static let all: [Language] = [
        Language("C", "c h", Tables.c),
        Language("C#", "csharp cs c#", Tables.cSharp),
        Language("C++", "cpp c++ cc cxx hpp hh hxx arduino cuda metal", Tables.cPlusPlus),
        Language("Console", "console terminal shell-session shellsession", Tables.console),
        Language("CSS", "css wxss postcss", Tables.css),
        Language("Dart", "dart flutter", Tables.dart),
        Language("Diff", "diff patch", Tables.diff),
        Language("Dockerfile", "dockerfile docker containerfile", Tables.dockerfile),
        Language("Go", "go golang", Tables.go),
        Language("Groovy", "groovy gradle jenkinsfile", Tables.groovy),
        Language("HTML", "html htm xhtml wxml ejs", Tables.html),
        Language("INI", "ini cfg conf properties env dotenv editorconfig gitconfig", Tables.ini),
        Language("Java", "java", Tables.java),
        Language("JavaScript", "javascript js mjs cjs node nodejs es6", Tables.javaScript),
        Language("JSON", "json jsonc json5 jsonl", Tables.json),
        Language("JSX", "jsx react", Tables.javaScript),
        Language("Kotlin", "kotlin kt kts", Tables.kotlin),
        Language("Less", "less", Tables.scss),
        Language("Lua", "lua", Tables.lua),
        Language("Makefile", "makefile make mk mak", Tables.makefile),
        Language("Markdown", "markdown md mkd mdx", Tables.markdown),
        Language("nginx", "nginx nginxconf", Tables.nginx),
        Language("Objective-C", "objectivec objc objective-c obj-c objective_c oc m", Tables.objectiveC),
        Language("Objective-C++", "objectivecpp objective-c++ objc++ obj-c++ objcpp mm", Tables.objectiveC),
        Language("PHP", "php", Tables.php),
        Language("PowerShell", "powershell ps ps1 pwsh posh", Tables.powerShell),
        Language("Protobuf", "protobuf proto", Tables.protobuf),
        Language("Python", "python py python3 py3 python2", Tables.python),
        Language("Ruby", "ruby rb gemfile podfile podspec", Tables.ruby),
        Language("Rust", "rust rs", Tables.rust),
        Language("SCSS", "scss sass", Tables.scss),
        Language("Shell", "shell sh bash zsh ksh shellscript", Tables.shell),
        Language("SQL", "sql mysql pgsql postgres postgresql sqlite plsql tsql", Tables.sql),
        Language("Swift", "swift", Tables.swift),
        Language("TOML", "toml", Tables.toml),
        Language("TSX", "tsx", Tables.tsx),
        Language("TypeScript", "typescript ts mts cts", Tables.typeScript),
        Language("Vue", "vue", Tables.vue),
        Language("XML", "xml svg plist xsl xslt xsd rss atom xaml", Tables.xml),
        Language("YAML", "yaml yml", Tables.yaml),
    ]
}

/// Each language's table, built when first used and never changed afterwards.
enum Tables {
    static func table(_ syntax: Syntax) -> Table { lasting([Grammar(syntax)]) }
}
