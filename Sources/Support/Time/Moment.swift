/// An instant, with the offset of the clock that it is shown on.
package struct Moment: Sendable, Hashable {
    /// Unix time.
    package let seconds: Int
    /// Seconds east of UTC.
    package let offset: Int

    package init(seconds: Int, offset: Int) {
        self.seconds = seconds
        self.offset = offset
    }

    package var clock: CivilTime { CivilTime(seconds: seconds + offset) }
}
