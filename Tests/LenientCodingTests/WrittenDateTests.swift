import LenientCoding
import Support
import TestSupport
import Testing

private func reading(_ text: String) -> String? {
    WrittenDate(text).map { date in
        let clock = date.clock
        return "\(clock.year)-\(clock.month)-\(clock.day) \(clock.hour):\(clock.minute):\(clock.second)"
            + (date.offset.map { " \($0 / 60)" } ?? "")
    }
}

@Test(arguments: [
    ("2018-04-17", "2018-4-17 0:0:0"), ("2018-4-7 9:05", "2018-4-7 9:5:0"),
    ("2018/04/17 15:51:40", "2018-4-17 15:51:40"),
    ("2018.4.17", "2018-4-17 0:0:0"), ("2018-04-17T15:51:40.123Z", "2018-4-17 15:51:40 0"),
    ("2018-04-17T15:51+08:00", "2018-4-17 15:51:0 480"),
    ("2018-04-17 15:51:40 -0330", "2018-4-17 15:51:40 -210"), ("1523980300", "2018-4-17 15:51:40 0"),
    ("1523980300000", "2018-4-17 15:51:40 0"),
    ("2018年4月17日", "2018-4-17 0:0:0"), ("2018年4月17日 星期二 下午3点05分", "2018-4-17 15:5:0"),
    ("２０１８－４－１７ １５：５１", "2018-4-17 15:51:0"),
    ("Tue Dec 9 10:00:00 EST 2014", "2014-12-9 10:0:0 -300"), ("Tue Dec 9 10:00:00 CST 2014", "2014-12-9 10:0:0"),
    ("Tue, 09 Dec 2014 10:00:00 +0800", "2014-12-9 10:0:0 480"),
    ("Tue Dec 09 2014 10:00:00 GMT+0800 (中国标准时间)", "2014-12-9 10:0:0 480"),
    ("December 9th, 2014 12:30 AM", "2014-12-9 0:30:0"), ("17/04/2018", "2018-4-17 0:0:0"),
    ("20180417", "2018-4-17 0:0:0"),
    ("20180417T155140Z", "2018-4-17 15:51:40 0"), ("2018-04-17-15-51-40", "2018-4-17 15:51:40"),
    ("2018-12-31 24:00:00", "2019-1-1 0:0:0"),
])
func datesTakeTheSpellingsPeopleUse(text: String, expected: String) {
    #expect(reading(text) == expected)
}

@Test(arguments: [
    "", "last week", "2019-14-20", "2019-02-29", "01/02/2024", "18-04-17", "2018", "2018-04", "2018-04-17 25:00",
    "2018-04-17 10:", "2018-04-17 10:00 XYZ",
])
func impossibleAndAmbiguousDatesAreRefused(text: String) {
    #expect(reading(text) == nil)
}

@Test func anyDateThatIsReadExists() {
    var random = SeededRandom(seed: 4)
    let pieces = [
        "2018", "0", "9", "12", "31", "99999999", "-", "/", ":", " ", "T", "+", "Dec", "pm", "年", "点", "(", ".",
    ]
    for _ in 0..<20000 { #expect(WrittenDate(random.text(from: pieces, upTo: 9))?.clock.isValid ?? true) }
}
