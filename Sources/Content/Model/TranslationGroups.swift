import Support

/// Which posts and pages are one text in different languages.
struct TranslationGroups: Sendable {
    private var groups: [[DocumentID]] = []
    private var groupOfSource: [RelativePath: Int] = [:]

    /// Files of one name are translations of each other, and so are those with one `translation_key`.
    init(of documents: Documents, languages: [SiteLanguage], warnings: inout [Diagnostic]) {
        guard languages.count > 1 else { return }
        func fileKey(_ document: Document) -> String {
            let stem = document.source.name.stem
            // The first folder of a post only says whether it is a draft.
            let name = document.isPost ? stem.pieces(separatedBy: "/").dropFirst().joined(separator: "/") : "/" + stem
            return name.removing(suffix: "/index") ?? name
        }
        var writtenKeys: [String: String] = [:]
        for document in documents.all {
            if let key = document.source.matter.translationKey?.text?.cleanedName.nonEmpty {
                writtenKeys[fileKey(document)] = key
            }
        }
        var groupOfKey: [String: Int] = [:]
        for id in documents.ids.sorted(by: { (documents[$0].edition, $0) < (documents[$1].edition, $1) }) {
            let document = documents[id]
            let own = document.source.matter.translationKey?.text?.cleanedName.nonEmpty
            let key = own ?? writtenKeys[fileKey(document)] ?? fileKey(document)
            let group = groupOfKey[key] ?? groups.count
            if group == groups.count { groups.append([]) }
            groupOfKey[key] = group
            if let twin = groups[group].last, documents[twin].edition == document.edition {
                guard own != nil else { continue }
                warnings.append(
                    .warning(
                        "\(documents[twin].source.file.path) is already this text in \(languages[document.edition].code)",
                        at: document.source.location(of: "translation_key"),
                        help: "give one of them another 'translation_key' or 'lang'"))
                continue
            }
            groups[group].append(id)
            groupOfSource[document.source.path] = group
        }
    }

    /// In the order of the languages, with the document itself. Empty on a site with one language.
    func versions(of document: Document) -> [DocumentID] {
        groupOfSource[document.source.path].map { groups[$0] } ?? []
    }
}
