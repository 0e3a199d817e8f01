import Support

/// Makes a body's HTML fit to be shown away from its own page.
package enum HTMLRewriting {
    /// For a list of posts: fragments lead to the post, and ids, which would repeat, are dropped.
    static func forOtherPages(_ html: String, link: String) -> String {
        rewrite(html) { name, value, tag in
            let isHeading = tag.utf8.count == 2 && tag.hasPrefix("h")
            if name == "id", isHeading || tag == "a" || tag == "sup" { return nil }
            return name == "href" && tag == "a" && value.hasPrefix("#") ? link + value : value
        }
    }

    /// For a feed: every address is in full.
    package static func absolute(_ html: String, link: String, origin: String) -> String {
        func absolute(_ address: String) -> String {
            if address.hasPrefix("//") { return origin.prefix { $0 != "/" } + address }
            return address.hasPrefix("#")
                ? origin + link + address : address.hasPrefix("/") ? origin + address : address
        }
        return rewrite(html) { name, value, _ in
            if name == "srcset" {
                return value.pieces(separatedBy: ",").map { absolute($0.trimmed) }.joined(separator: ", ")
            }
            return name == "id" ? value : absolute(value)
        }
    }

    /// `replace` gets an attribute's name, decoded value and tag, and returns its new value or nil to remove it.
    private static func rewrite(_ html: String, replace: (String, String, String) -> String?) -> String {
        html.withBytes { bytes in
            .building(capacity: bytes.count + 256) { output in
                var copied = 0
                HTMLTag.forEach(in: bytes) { tag in
                    guard tag.range.count > tag.name.count + 3 else { return }
                    for attribute in tag.attributes(in: bytes) {
                        let name = String(utf8: bytes.slice(attribute.name)).lowercased()
                        guard ["href", "src", "poster", "srcset", "id"].contains(name) else { continue }
                        let value = HTMLText.decodingEntities(bytes.slice(attribute.value))
                        let replacement = replace(name, value, String(utf8: bytes.slice(tag.name)).lowercased())
                        guard replacement != value else { continue }
                        output.append(bytes: bytes.slice(copied..<attribute.range.lowerBound))
                        copied = attribute.range.upperBound
                        if let replacement { output.append(text: "\(name)=\"\(replacement.htmlEscaped)\"") }
                    }
                }
                output.append(bytes: bytes.slice(copied..<bytes.count))
            }
        }
    }
}
