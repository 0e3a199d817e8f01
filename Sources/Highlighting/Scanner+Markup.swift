import Support

/// HTML, XML and Vue, and the markup inside JSX and around PHP.
extension Scanner {
    private struct Tag {
        var end: Int
        var closesItself: Bool = false
        /// The value of `lang` or `type`.
        var language: Range<Int>?
    }

    mutating func markup(_ table: Table, from start: Int) {
        let traits = table.pointee.traits
        var index = start
        while index < text.count {
            let next = text.peek(index + 1)
            switch text[index] {
            case "<" where text.has("<!--", at: index): index = mark(.comment, index, past("-->", from: index + 2))
            case "<" where text.has("<![CDATA[", at: index): index = mark(.string, index, past("]]>", from: index))
            case "<" where next == "!" || next == "?": index = mark(.directive, index, past(">", from: index))
            case "<" where next.isNameStart || next == "/":
                let tag = tag(table, at: index)
                let embeds = traits.contains(.embeds) && !tag.closesItself
                index = embeds ? content(of: tag, namedAt: index + 1) : tag.end
            case "{" where next == "{" && traits.contains(.bindings):
                let end = text.find("}}", from: index + 2) ?? text.count
                embed(Tables.typeScript, from: mark(.escape, index, index + 2), to: end)
                index = mark(.escape, end, end + 2)
            case "&":
                let end = text.skip(from: index + 1) { $0.isAlphanumeric || $0 == "#" }
                index = end > index + 1 && text.peek(end) == ";" ? mark(.constant, index, end + 1) : end
            default: index += 1
            }
        }
    }

    func past(_ ending: StaticString, from start: Int) -> Int {
        text.find(ending, from: start).map { $0 + ending.utf8CodeUnitCount } ?? text.count
    }

    /// Scans what a `script` or `style` element holds.
    private mutating func content(of tag: Tag, namedAt name: Int) -> Int {
        let isScript = text.has(anyCase: "script", at: name)
        let element: StaticString = isScript ? "script" : "style"
        let after = text.peek(name + element.utf8CodeUnitCount)
        guard text.has(anyCase: element, at: name), after == ">" || after.isSpace else { return tag.end }
        var end = text.find("</", from: tag.end) ?? text.count
        while end < text.count, !text.has(anyCase: element, at: end + 2) {
            end = text.find("</", from: end + 2) ?? text.count
        }
        let named = tag.language.flatMap { range -> Language? in
            let subtype = text.slice(range).split { $0 == "/" || $0 == "+" || $0 == "-" }.last
            return subtype.flatMap { $0.elementsEqual("template".utf8) ? "html" : String(utf8: $0) }
                .flatMap { Language(named: $0) }
        }
        embed(named?.table ?? (isScript ? Tables.javaScript : Tables.css), from: tag.end, to: end)
        return end
    }

    private mutating func tag(_ table: Table, at start: Int) -> Tag {
        let isJSX = table.pointee.shape == .code
        func isPart(_ byte: UInt8) -> Bool {
            byte > 0x20 && byte != ">" && byte != "<" && byte != "/" && byte != "=" && byte != "{" && !byte.isQuote
        }
        let name = start + (text.peek(start + 1) == "/" ? 2 : 1)
        var tag = Tag(end: mark(.tag, name, text.skip(from: name, while: isPart)))
        var (attribute, expectsValue) = (name, false)
        while tag.end < text.count, text[tag.end] != "<" {
            let (index, byte) = (tag.end, text[tag.end])
            if byte == ">" {
                (tag.end, tag.closesItself) = (index + 1, text[index - 1] == "/")
                break
            } else if byte.isQuote {
                let close = text.find(byte: byte, from: index + 1) ?? text.count
                if text.has("lang=", at: attribute) || text.has("type=", at: attribute) {
                    tag.language = index + 1..<close
                }
                let isBound = ":@#".utf8.contains(text[attribute]) || text.has("v-", at: attribute)
                if isBound, table.pointee.traits.contains(.bindings) {
                    embed(Tables.typeScript, from: mark(.string, index, index + 1), to: close)
                    tag.end = mark(.string, close, close + 1)
                } else {
                    tag.end = mark(.string, index, close + 1)
                }
            } else if byte == "{", isJSX {
                tag.end = interpolation(table, from: index, inside: index + 1, closer: "}")
            } else if isJSX, text.has("//", at: index) || text.has("/*", at: index) {
                tag.end = applyRule(table, at: index) ?? index + 1
            } else if expectsValue, !byte.isSpace {
                tag.end = mark(.string, index, text.skip(from: index) { !$0.isSpace && $0 != ">" })
            } else if isPart(byte) {
                attribute = index
                tag.end = mark(.attribute, index, text.skip(from: index, while: isPart))
            } else {
                tag.end += 1
            }
            if !byte.isSpace { expectsValue = byte == "=" }
        }
        return tag
    }

    /// A JSX element with everything in it; nil where `<` compares or starts type parameters.
    mutating func element(_ table: Table, at start: Int) -> Int? {
        guard text.peek(start + 1).isLetter || text.peek(start + 1) == ">", expectsValue(at: start) else { return nil }
        let name = text.skip(from: start + 1) { $0.isNamePart }
        if text.peek(name) == "," || text.has(" extends ", at: name) { return nil }
        if text.has(">(", at: name), text[start + 1] &- 0x41 < 26 { return nil }
        var (index, open) = (start, 0)
        repeat {
            let next = text.peek(index + 1)
            if text[index] == "{" {
                index = interpolation(table, from: index, inside: index + 1, closer: "}")
            } else if text[index] == "<", next.isLetter || next == "/" || next == ">" {
                let tag = tag(table, at: index)
                open += next == "/" ? -1 : tag.closesItself ? 0 : 1
                index = tag.end
            } else {
                index += 1
            }
        } while open > 0 && index < text.count
        return index
    }

    /// PHP in a post often starts without `<?php`, so only a text that starts with a tag is a page.
    mutating func firstCode(from start: Int) -> Int {
        text.peek(text.skip(from: start) { $0.isSpace }) == "<" ? page(from: start) : start
    }

    /// Scans HTML up to and including the next `<?php`.
    mutating func page(from start: Int) -> Int {
        let end = text.find("<?", from: start) ?? text.count
        embed(Tables.html, from: start, to: end)
        return mark(.directive, end, end + (text.has("<?php", at: end) ? 5 : text.has("<?=", at: end) ? 3 : 2))
    }
}
