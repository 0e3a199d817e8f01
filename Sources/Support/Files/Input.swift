/// A place on disk that some work depends on. Nothing need be there.
package enum Input: Sendable, Hashable {
    /// One file, or only whether a folder is there. The path is absolute.
    case entry(String)
    /// A folder with all that it holds, apart from one folder that the work itself writes.
    case tree(String, except: String)
}
