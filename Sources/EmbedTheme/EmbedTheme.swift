import Foundation
import PackagePlugin

/// Compiles `themes/default` into the program, so that there is only one copy of the built-in theme.
@main
struct EmbedTheme: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) -> [Command] {
        let theme = context.package.directoryURL.appending(path: "themes/default")
        let script = context.package.directoryURL.appending(path: "Scripts/embed-theme.sh")
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedTheme.swift")
        let contents = FileManager.default.subpaths(atPath: theme.path) ?? []
        return [
            .buildCommand(
                displayName: "Embedding the default theme", executable: URL(filePath: "/bin/sh"),
                arguments: [script.path, theme.path, output.path],
                inputFiles: [script, theme] + contents.sorted().map { theme.appending(path: $0) }, outputFiles: [output]
            )
        ]
    }
}
