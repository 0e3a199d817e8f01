import Foundation
import Support

/// A new folder that is removed when the test lets go of it.
package final class TemporaryFolder: Sendable {
    package let path: String

    package init(_ files: [String: String] = [:]) throws {
        path = Files.resolve(NSTemporaryDirectory() + "/apus-test-" + UUID().uuidString)
        try Files.makeFolders(path)
        for (name, text) in files { try write(name, text) }
    }

    deinit { try? Files.removeTree(path) }

    package func write(_ name: String, _ text: String) throws {
        try Files.write(Bytes(text.utf8), to: path + "/" + name)
    }
    package func read(_ name: String) throws -> String { String(utf8: try Files.read(path + "/" + name)) }
    package func exists(_ name: String) -> Bool { Files.exists(path + "/" + name) }

    /// Every file below `folder` with its text.
    package func files(in folder: String = ".") throws -> [String: String] {
        try Files.walk(path + "/" + folder).reduce(into: [:]) { $0[$1.path.string] = try read(folder / $1.path) }
    }
}
