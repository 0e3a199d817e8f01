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
    func commitMessage(at time: Moment) -> String {
        message.replacing(/\{\{\s*now\(\s*(?:['"](.*?)['"])?\s*\)\s*\}\}/) { call in
            CommitTime.text(of: time, format: String(call.1 ?? "YYYY-MM-DD HH:mm:ss"))
        }
    }
}
