/// A reading of the calendar and the clock, in no particular zone.
package struct CivilTime: Sendable, Hashable {
    package var year: Int
    package var month: Int
    package var day: Int
    package var hour: Int
    package var minute: Int
    package var second: Int

    package init(year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Int = 0) {
        (self.year, self.month, self.day) = (year, month, day)
        (self.hour, self.minute, self.second) = (hour, minute, second)
    }

    /// The reading in UTC at a Unix time.
    package init(seconds: Int) {
        let clock = (seconds % 86400 + 86400) % 86400
        let days = (seconds - clock) / 86400
        var year = 1970 + days / 366
        while Self.days(before: year) > days { year -= 1 }
        while Self.days(before: year + 1) <= days { year += 1 }
        var (month, day) = (1, days - Self.days(before: year) + 1)
        while day > Self.length(ofMonth: month, in: year) {
            day -= Self.length(ofMonth: month, in: year)
            month += 1
        }
        self.init(year: year, month: month, day: day, hour: clock / 3600, minute: clock / 60 % 60, second: clock % 60)
    }

    /// The Unix time at which UTC has this reading, which must be valid.
    package var seconds: Int { (Self.days(before: year) + dayOfYear - 1) * 86400 + hour * 3600 + minute * 60 + second }

    package var dayOfYear: Int { (1..<month).reduce(day) { $0 + Self.length(ofMonth: $1, in: year) } }

    /// 0 is Sunday.
    package var weekday: Int { ((Self.days(before: year) + dayOfYear + 3) % 7 + 7) % 7 }

    package var isValid: Bool {
        (1...9999).contains(year) && (1...12).contains(month) && day >= 1
            && day <= Self.length(ofMonth: month, in: year) && (0..<24).contains(hour) && (0..<60).contains(minute)
            && (0..<60).contains(second)
    }

    package static let monthNames: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]
    package static let weekdayNames: [String] = [
        "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
    ]

    /// Days from 1 January 1970 to 1 January of `year`.
    private static func days(before year: Int) -> Int {
        let past = year - 1
        return past * 365 + past / 4 - past / 100 + past / 400 - 719_162
    }

    private static func length(ofMonth month: Int, in year: Int) -> Int {
        guard month == 2 else { return 30 + (month + month / 8) % 2 }
        return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
    }
}
