/// SplitMix64: the same numbers for the same seed, so a failing property test can be run again.
package struct SeededRandom: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: UInt64) { state = seed }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return mixed ^ mixed >> 31
    }

    package mutating func int(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    package mutating func pick<Item>(_ items: [Item]) -> Item { items[int(0...(items.count - 1))] }

    /// Up to `count` of the pieces, joined.
    package mutating func text(from pieces: [String], upTo count: Int) -> String {
        (0..<int(0...count)).map { _ in pick(pieces) }.joined()
    }
}
