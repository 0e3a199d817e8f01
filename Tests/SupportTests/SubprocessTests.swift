import Support
import Testing

@Suite struct SubprocessTests {
    @Test func inputLargerThanAPipeMakesTheRoundTrip() throws {
        let input = Bytes(repeating: 7, count: 3 << 20)
        let outcome = try Subprocess.run(["sh", "-c", "cat; echo done >&2; exit 3"], input: input)
        #expect(outcome.output.count == input.count)
        #expect(outcome.errors == "done\n")
        #expect(outcome.status == 3)
    }

    @Test func aSlowProgramIsKilled() throws {
        #expect(try Subprocess.run(["sleep", "60"], timeout: 1).timedOut)
    }

    @Test func anExchangeCanStopWhileAStreamIsOpen() throws {
        let process = try Subprocess(["sh", "-c", "echo out; exec sleep 60 >&-"])
        let heard = try process.exchange { !$0.hasOutputEnded }
        #expect(String(utf8: heard.output) == "out\n")
        #expect(!heard.isComplete)
    }
}
