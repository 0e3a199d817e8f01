import Content
import Support
import Synchronization

/// Image headers by file, each read once while the file's stamp stays the same.
final class ImageHeaders: Sendable {
    private let known: Mutex<[String: (entry: SourceEntry, header: Lazy<ImageHeader?>)]> = Mutex([:])

    func header(of entry: SourceEntry) -> ImageHeader? {
        let header = known.withLock { known in
            // A stamp that had not settled vouches for the content only within the load that took it.
            if let (seen, header) = known[entry.diskPath], seen.stamp == entry.stamp,
                seen.seenAt == entry.seenAt || seen.stamp.isSettled(at: seen.seenAt)
            {
                return header
            }
            let header = Lazy<ImageHeader?>()
            known[entry.diskPath] = (entry, header)
            return header
        }
        return header.value { ImageHeader.read(file: entry.diskPath) }
    }
}

extension Site {
    /// The site's own file at an address that starts from the top of the host or is in full.
    func file(at address: String) -> StaticFile? {
        let local = address.removing(prefix: folder.address.origin + "/").map { "/" + $0 } ?? address
        guard !SiteAddress.isExternal(local),
            let path = String(utf8: local.utf8.prefix { $0 != "?" && $0 != "#" }).percentDecoded
                .removing(prefix: folder.address.root.percentDecoded).flatMap({ RelativePath($0) }),
            case .file(let file) = routes[path]?.target
        else { return nil }
        return file
    }

    func imageHeader(at address: String) -> ImageHeader? {
        file(at: address).flatMap { imageHeaders.header(of: $0.entry) }
    }
}
