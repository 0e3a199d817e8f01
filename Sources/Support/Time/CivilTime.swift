import Foundation

/// A reading of the calendar and the clock, in no particular zone.
///
/// The C library is asked only for the date, and only at noon: where `TZ` names a zone that counts leap seconds, even
/// `gmtime_r` and `timegm` count them, and Unix time does not.
package struct CivilTime: Sendable, Hashable {
    package var year: Int
    package var month: Int
    package var day: Int
    package var hour: Int
    package var minute: Int
    package var second: Int

    /// About a billion years: any further from 1970, and the year might not fit in a `tm`.
    private static let furthestSeconds: Int = 1 << 55
    private static let secondsToNoon: Int = 12 * 3600

    package init(year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Int = 0) {
        self.year = year
        self.month = month
        self.day = day
        self.hour = hour
        self.minute = minute
        self.second = second
    }

    /// The reading in UTC at a Unix time.
    package init(seconds: Int) {
        let time = max(-Self.furthestSeconds, min(seconds, Self.furthestSeconds))
        let midnight = Self.midnight(before: time)
        var noon = time_t(midnight + Self.secondsToNoon)
        var date = tm()
        gmtime_r(&noon, &date)
        let clock = time - midnight
        self.init(
            year: Int(date.tm_year) + 1900, month: Int(date.tm_mon) + 1, day: Int(date.tm_mday),
            hour: clock / 3600, minute: clock / 60 % 60, second: clock % 60)
    }

    /// The Unix time at which UTC has this reading, which must be valid.
    package var seconds: Int { Self.midnight(before: noon.seconds) + hour * 3600 + minute * 60 + second }

    /// 1 is 1 January.
    package var dayOfYear: Int { Int(noon.date.tm_yday) + 1 }

    /// 0 is Sunday.
    package var weekday: Int { Int(noon.date.tm_wday) }

    /// Whether the calendar and the clock have this reading, in the years 1 to 9999.
    package var isValid: Bool {
        let date = noon.date
        let isOnCalendar = (1...9999).contains(year) && Int(date.tm_mon) + 1 == month && Int(date.tm_mday) == day
        let isOnClock = (0..<24).contains(hour) && (0..<60).contains(minute) && (0..<60).contains(second)
        return isOnCalendar && isOnClock
    }

    package static let monthNames: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]
    package static let weekdayNames: [String] = [
        "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
    ]

    /// What `timegm` makes of noon on this day. It carries a field that is out of range, so 31 April becomes 1 May.
    private var noon: (seconds: Int, date: tm) {
        var date = tm()
        date.tm_year = Int32(clamping: year &- 1900)
        date.tm_mon = Int32(clamping: month &- 1)
        date.tm_mday = Int32(clamping: day)
        date.tm_hour = 12
        let seconds = Int(timegm(&date))
        return (seconds, date)
    }

    /// The start of the day in UTC that holds a Unix time.
    private static func midnight(before seconds: Int) -> Int { seconds - (seconds % 86400 + 86400) % 86400 }
}
