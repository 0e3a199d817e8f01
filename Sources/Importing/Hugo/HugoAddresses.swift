import LenientCoding
import Support

/// Works out where Hugo published things. An address is below the site's root, and a folder's ends in a slash.
struct HugoAddresses {
    let config: HugoConfig
    private var keepsCase: Bool { config.settings.hugoFlag("disablePathToLower") == true }

    /// Characters compare by canonical equivalence, so these keys also match composed letters.
    private static let unaccented: [Character: Unicode.Scalar] = {
        let marks =
            "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{309}\u{30A}\u{30B}\u{30C}\u{31B}\u{323}\u{326}\u{327}\u{328}"
            .unicodeScalars
        let letters = [0x41...0x5A, 0x61...0x7A, 0x391...0x3C9, 0x410...0x44F].joined().compactMap {
            Unicode.Scalar($0 as Int)
        }
        var table: [Character: Unicode.Scalar] = [:]
        for letter in letters where letter.properties.isAlphabetic && !"йЙ".unicodeScalars.contains(letter) {
            for first in marks {
                table[Character("\(letter)\(first)")] = letter
                for second in marks where letter.isASCII { table[Character("\(letter)\(first)\(second)")] = letter }
            }
        }
        return table
    }()

    /// The file that an address stands for.
    static func file(at address: String) -> RelativePath? {
        RelativePath(address.isEmpty || address.hasSuffix("/") ? address + "index.html" : address)
    }

    func address(of page: HugoPage) -> String {
        let language = config.languages[page.language]
        if let url = page.matter.hugoText("url"), !url.contains("://") {
            let path = HugoConfig.folder(expand(url, for: page).percentDecoded)
            let isFile = !url.hasSuffix("/") && path.pieces(separatedBy: "/").last?.contains(".") == true
            return (url.hasPrefix("/") ? "" : language.prefix) + path + (isFile || path.isEmpty ? "" : "/")
        }
        guard !page.path.isEmpty else { return language.prefix }
        if page.kind == .list, config.taxonomies.contains(page.section.lowercased()) {
            return address(
                ofTerm: page.path.dropFirst().joined(separator: "/"), in: page.section.lowercased(),
                language: page.language)
        }
        let slug = page.kind == .list ? nil : page.matter.hugoText("slug") ?? page.nameSlug
        let natural = (page.path.dropLast() + [slug ?? page.path[page.path.count - 1]]).joined(separator: "/")
        let pattern = pattern(for: page.kind == .list ? "section" : "page", in: page.section, language: language)
        let path = pattern.map { expand($0, for: page) } ?? (keepsCase ? natural : natural.replacing(" ", with: "-"))
        return finish(path, section: page.section, language: language, isList: page.kind == .list)
    }

    /// With no name, the address of the overview.
    func address(ofTerm name: String, in taxonomy: String, language number: Int) -> String {
        let language = config.languages[number]
        let slug = name.replacing(" ", with: "-")
        let pattern = pattern(for: name.isEmpty ? "taxonomy" : "term", in: taxonomy, language: language)
        let path = pattern?.replacing(/:[a-z]+/) { $0.output.hasPrefix(":section") ? taxonomy : slug }
        return finish(path ?? taxonomy + "/" + slug, section: taxonomy, language: language, isList: name.isEmpty)
    }

    func address(ofSection name: String, language number: Int) -> String {
        let language = config.languages[number]
        let pattern = pattern(for: "section", in: name, language: language)
        return finish(
            pattern?.replacing(/:[a-z]+/, with: name) ?? name, section: name, language: language, isList: true)
    }

    /// From the site's root. A relative alias lies beside the page.
    func aliases(of page: HugoPage) -> [String] {
        let own = address(of: page)
        let isUgly = config.settings.hugoFlag("uglyURLs", "uglyURLs." + page.section) == true
        let prefix = config.languages[page.language].prefix
        return page.matter.hugoTexts("aliases").filter { !$0.contains("://") }.compactMap { alias in
            let start = alias.hasPrefix("/") ? [] : Array(own.pieces(separatedBy: "/").dropLast())
            var path = Self.resolve(alias.percentDecoded, from: start).joined(separator: "/")
            if !path.hasSuffix(".html") { path += own.hasSuffix(".html") && isUgly ? ".html" : "/" }
            if !path.hasPrefix(prefix) { path = prefix + path }
            return path == own || path == "/" ? nil : "/" + path
        }
    }

    static func resolve(_ path: String, from folder: [String]) -> [String] {
        path.pieces(separatedBy: "/").reduce(into: folder) { segments, segment in
            if segment == ".." { _ = segments.popLast() } else if segment != "." { segments.append(segment) }
        }
    }

    private func pattern(for kind: String, in section: String, language: HugoConfig.Language) -> String? {
        guard let patterns = language.settings["permalinks"] else { return nil }
        let plain = ["page", "term"].contains(kind) ? patterns.entries : []
        let named = ((patterns[kind]?.entries ?? []) + plain).filter { $0.value.text != nil }
        return named.first { HugoConfig.folder($0.key).lowercased() == section.lowercased() }?.value.text
    }

    private func finish(_ path: String, section: String, language: HugoConfig.Language, isList: Bool) -> String {
        let settings = language.settings
        var clean = HugoConfig.folder(sanitised(path))
        if !keepsCase { clean = clean.lowercased() }
        if clean.isEmpty || clean.hasSuffix(".html") && !path.hasSuffix("/") { return language.prefix + clean }
        let isUgly = settings.hugoFlag("uglyURLs", "uglyURLs." + section) == true && !isList
        return language.prefix + clean + (isUgly ? ".html" : "/")
    }

    private func expand(_ pattern: String, for page: HugoPage) -> String {
        pattern.replacing(/:([a-z]+|2006|0[126]|[12])(\[[^\]]*\])?/) { match in
            let name = String(match.1)
            guard name == "sections", let slice = match.2 else { return value(of: name, for: page) ?? String(match.0) }
            let count = page.sections.count
            let bounds = String(slice.dropFirst().dropLast()).pieces(separatedBy: ":", keepingEmpty: true)
                .map { ($0 == "last" ? count - 1 : Int($0)).map { max(0, min($0, count)) } }
            let start = bounds.first.flatMap { $0 } ?? 0
            return page.sections.prefix(bounds.count > 1 ? bounds[1] ?? count : start + 1).dropFirst(start).joined(
                separator: "/")
        }
    }

    private func value(of placeholder: String, for page: HugoPage) -> String? {
        let day = page.date?.clock ?? CivilTime(year: 1, month: 1, day: 1)
        let slug = page.matter.hugoText("slug") ?? page.nameSlug
        let title = (page.title ?? "").replacing("/", with: "-")
        let name = page.path.last ?? ""
        func formatted(_ format: String) -> String {
            DateFormat.text(of: Moment(seconds: day.seconds, offset: 0), format: format)
        }
        func word(_ text: String) -> String {
            let clean = sanitised(sanitised(text).replacing("+", with: " "))
            return keepsCase ? clean : clean.lowercased()
        }
        switch placeholder {
        case "year", "2006": return formatted("YYYY")
        case "06": return formatted("YY")
        case "month", "01": return formatted("MM")
        case "day", "02": return formatted("DD")
        case "1": return String(day.month)
        case "2": return String(day.day)
        case "monthname": return formatted("MMMM")
        case "weekdayname": return formatted("dddd")
        case "weekday": return String(day.weekday)
        case "yearday": return String(day.dayOfYear)
        case "section", "sectionslug": return page.section
        case "sections", "sectionslugs": return page.sections.joined(separator: "/")
        case "title": return word(title)
        case "slug": return word(slug ?? title)
        case "filename", "contentbasename": return word(name)
        case "slugorfilename", "slugorcontentbasename": return word(slug ?? name)
        default: return nil
        }
    }

    /// Drops what Hugo allows in no path, and puts one hyphen for each run of spaces.
    private func sanitised(_ text: String) -> String {
        let removesAccents = config.settings.hugoFlag("removePathAccents") == true
        let plain = removesAccents ? String(text.map { Self.unaccented[$0].map(Character.init) ?? $0 }) : text
        var result = String.UnicodeScalarView()
        var needsHyphen = false
        for scalar in plain.unicodeScalars {
            switch scalar.properties.generalCategory {
            case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .decimalNumber,
                .nonspacingMark, .spacingMark, .enclosingMark:
                break
            case _ where "./_#+~-@".unicodeScalars.contains(scalar): break
            default:
                if scalar.properties.isWhitespace, let last = result.last, last != "-" { needsHyphen = true }
                continue
            }
            if needsHyphen, scalar != "-" { result.append("-") }
            needsHyphen = false
            result.append(scalar)
        }
        return String(result)
    }
}
