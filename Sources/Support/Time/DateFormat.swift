/// Writes dates by the patterns of Moment.js, which Hexo's settings use. Text in square brackets stays as it is.
package enum DateFormat {
    package static let iso: String = "YYYY-MM-DD[T]HH:mm:ssZ"
    package static let rfc822: String = "ddd, DD MMM YYYY HH:mm:ss ZZ"

    package static func text(of moment: Moment, format: String, language: String = "en") -> String {
        .building(capacity: 40) { write(moment, format: format, language: language, to: &$0) }
    }

    private static func write(_ moment: Moment, format: String, language: String, to text: inout TextBuffer) {
        let clock = moment.clock
        var isChinese: Bool { language.hasPrefix("zh") }
        var isCJK: Bool { isChinese || language.hasPrefix("ja") }
        format.withBytes { pattern in
            var index = 0
            while index < pattern.count {
                let letter = pattern[index]
                if letter == "[", let close = pattern.find(byte: UInt8(ascii: "]"), from: index) {
                    text.append(bytes: pattern.slice((index + 1)..<close))
                    index = close + 1
                    continue
                }
                let start = index
                let width = pattern.skip(from: start) { $0 == letter } - start
                index += width
                switch letter {
                case "Y", "y":
                    text.append(number: width == 2 ? clock.year % 100 : clock.year, width: width == 2 ? 2 : 4)
                case "M" where width <= 2: text.append(number: clock.month, width: width)
                case "M" where isCJK: text.append(text: "\(clock.month)月")
                case "M": text.append(text: String(CivilTime.monthNames[clock.month - 1].prefix(width == 3 ? 3 : 9)))
                case "D" where pattern.peek(index) == "o":
                    index += 1
                    let endsInTh = clock.day / 10 == 1 || clock.day % 10 > 3
                    let ending = endsInTh ? "th" : ["th", "st", "nd", "rd"][clock.day % 10]
                    text.append(text: "\(clock.day)" + (isCJK ? "日" : ending))
                case "D": text.append(number: width > 2 ? clock.dayOfYear : clock.day, width: width)
                case "d" where width == 1: text.append(number: clock.weekday)
                case "d" where isChinese:
                    text.append(text: (width > 3 ? "星期" : "周") + ["日", "一", "二", "三", "四", "五", "六"][clock.weekday])
                case "d" where isCJK:
                    text.append(text: ["日", "月", "火", "水", "木", "金", "土"][clock.weekday] + (width > 3 ? "曜日" : ""))
                case "d": text.append(text: String(CivilTime.weekdayNames[clock.weekday].prefix(width > 3 ? 9 : width)))
                case "H": text.append(number: clock.hour, width: width)
                case "h": text.append(number: (clock.hour + 11) % 12 + 1, width: width)
                case "m": text.append(number: clock.minute, width: width)
                case "s": text.append(number: clock.second, width: width)
                case "A": text.append(clock.hour < 12 ? "AM" : "PM")
                case "a": text.append(clock.hour < 12 ? "am" : "pm")
                case "X": text.append(number: moment.seconds)
                case "Z":
                    text.append(moment.offset < 0 ? "-" : "+")
                    text.append(number: abs(moment.offset) / 3600, width: 2)
                    if width == 1 { text.append(":") }
                    text.append(number: abs(moment.offset) / 60 % 60, width: 2)
                case "L", "l":
                    let day = isCJK ? "YYYY年M月D日" : letter == "L" ? "MMMM D, YYYY" : "MMM D, YYYY"
                    write(
                        moment, format: width == 1 ? "YYYY-MM-DD" : width == 2 ? day : day + " HH:mm",
                        language: language, to: &text)
                default: text.append(bytes: pattern.slice(start..<index))
                }
            }
        }
    }
}
