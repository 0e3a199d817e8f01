import Support
import Testing

@testable import Deploy

@Test(arguments: [
    ("yyyy-MM-dd HH:mm:ss", "2024-05-07 21:03:00"), ("yyyyMMdd", "20240507"), ("y年M月d日", "2024年5月7日"),
    ("EEE, d LLL yy 'at' h:mm a", "Tue, 7 May 24 at 9:03 PM"), ("yyyy-LL-dd'T'HH:mmZZ", "2024-05-07T21:03+08:00"),
    ("YYYY-MM-DD, a day to add", "2024-05-07, a day to add"),
])
func commitTimesTakeLuxonsLettersAndMoments(format: String, text: String) {
    let time = Moment(seconds: CivilTime(year: 2024, month: 5, day: 7, hour: 13, minute: 3).seconds, offset: 8 * 3600)
    #expect(CommitTime.text(of: time, format: format) == text)
}
