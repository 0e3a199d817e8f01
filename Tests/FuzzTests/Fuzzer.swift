import Foundation
import Support

/// Runs the target that `APUS_FUZZ` names under libFuzzer, whose first operand is the corpus folder.
@main
enum Fuzzer {
    private static let target = FuzzTarget(rawValue: ProcessInfo.processInfo.environment["APUS_FUZZ"] ?? "")

    static func main() throws {
        guard let target, let corpus = CommandLine.arguments.dropFirst().first(where: { !$0.hasPrefix("-") }) else {
            return print(FuzzTarget.allCases.map(\.rawValue).joined(separator: "\n"))
        }
        for (number, seed) in target.seeds.enumerated() { try Files.write(seed, to: "\(corpus)/seed-\(number)") }
        var (count, arguments) = (CommandLine.argc, CommandLine.unsafeArgv)
        exit(
            runDriver(&count, &arguments) { start, length in
                let input = Bytes(UnsafeBufferPointer(start: start, count: length))
                if (try? Fuzzer.target?.holds(for: input)) != true { abort() }
                return 0
            })
    }
}

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
    _ count: UnsafeMutablePointer<Int32>,
    _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32
