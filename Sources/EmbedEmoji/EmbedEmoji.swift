import Foundation
import PackagePlugin

/// Compiles the names of emoji into the program, from a data set that the system provides.
@main
struct EmbedEmoji: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) -> [Command] {
        let script = context.package.directoryURL.appending(path: "Scripts/embed-emoji.sh")
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedEmoji.swift")
        return [
            .buildCommand(
                displayName: "Embedding the emoji names", executable: URL(filePath: "/bin/sh"),
                arguments: [script.path, output.path],
                environment: ProcessInfo.processInfo.environment.filter { $0.key == "APUS_EMOJI_DATA" },
                inputFiles: [script], outputFiles: [output])
        ]
    }
}
