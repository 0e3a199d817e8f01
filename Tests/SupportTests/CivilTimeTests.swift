import Support
import TestSupport
import Testing

@Test(arguments: [
    (0, CivilTime(year: 1970, month: 1, day: 1), 4, 1),
    (-1, CivilTime(year: 1969, month: 12, day: 31, hour: 23, minute: 59, second: 59), 3, 365),
    (951_782_400, CivilTime(year: 2000, month: 2, day: 29), 2, 60),
    (-62_135_596_800, CivilTime(year: 1, month: 1, day: 1), 1, 1),
    (253_402_214_400, CivilTime(year: 9999, month: 12, day: 31), 5, 365),
])
func knownInstantsHaveTheirReadings(seconds: Int, clock: CivilTime, weekday: Int, dayOfYear: Int) {
    #expect(CivilTime(seconds: seconds) == clock)
    #expect(clock.seconds == seconds)
    #expect(clock.weekday == weekday)
    #expect(clock.dayOfYear == dayOfYear)
    #expect(clock.isValid)
}

@Test func aReadingLeadsBackToItsInstant() {
    var random = SeededRandom(seed: 2)
    for _ in 0..<2000 {
        let seconds = random.int(-60_000_000_000...250_000_000_000)
        #expect(CivilTime(seconds: seconds).seconds == seconds)
    }
}

@Test(arguments: [
    CivilTime(year: 1900, month: 2, day: 29), CivilTime(year: 2024, month: 4, day: 31),
    CivilTime(year: 2024, month: 13, day: 1), CivilTime(year: 2024, month: 1, day: 0),
    CivilTime(year: 0, month: 1, day: 1), CivilTime(year: 10000, month: 1, day: 1),
    CivilTime(year: 2024, month: 1, day: 1, hour: 24), CivilTime(year: 2016, month: 12, day: 31, second: 60),
    CivilTime(year: 2024, month: .min, day: .max), CivilTime(seconds: .max), CivilTime(seconds: .min),
])
func aReadingThatNoCalendarHasIsInvalid(clock: CivilTime) {
    #expect(!clock.isValid)
}
