import Foundation
import Support

struct GitSettings {
    var address: GitAddress
    var branch: String
    /// Holds the local copy of the branch. Everything in it can be fetched again.
    var cacheFolder: String
    var user: String?
    var token: String?
    var message: String = "Site updated: {{ now('YYYY-MM-DD HH:mm:ss') }}"
    var authorName: String?
    var authorEmail: String?
    /// Pages services check a push for a while before they answer.
    var timeoutSeconds: Int = 120
    var isInteractive: Bool = false

    /// `message`, with Hexo's `{{ now('FORMAT') }}` filled in.
    func commitMessage(at time: CivilTime) -> String {
        let fields = [
            "YYYY": time.year, "YY": time.year % 100, "MM": time.month, "M": time.month, "DD": time.day, "D": time.day,
            "HH": time.hour, "H": time.hour, "mm": time.minute, "m": time.minute, "ss": time.second, "s": time.second,
        ]
        return message.replacing(/\{\{\s*now\(\s*(?:['"](.*?)['"])?\s*\)\s*\}\}/) { call in
            String(call.1 ?? "YYYY-MM-DD HH:mm:ss").replacing(/YYYY|YY|MM?|DD?|HH?|mm?|ss?/) { field in
                let digits = String(fields[String(field.0)] ?? 0)
                return String(repeating: "0", count: max(0, field.0.count - digits.count)) + digits
            }
        }
    }
}
