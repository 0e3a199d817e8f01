import CLibXML

/// An XML element with all that it holds. Names are local: `sm:loc` is `loc`.
package struct XMLTree: Sendable {
    package let name: String
    /// The text and CDATA directly inside the element, with its white space.
    package private(set) var text: String = ""
    package private(set) var attributes: [String: String] = [:]
    package private(set) var children: [XMLTree] = []

    package func children(named name: String) -> [XMLTree] { children.filter { $0.name == name } }

    /// The elements of that name at any depth below this one, in the order of the file.
    package func descendants(named name: String) -> [XMLTree] {
        children.flatMap { ($0.name == name ? [$0] : []) + $0.descendants(named: name) }
    }

    /// The text of the first child of that name.
    package func text(of name: String) -> String? { children.first { $0.name == name }?.text }
}

extension XMLTree {
    /// libxml2 must be set up before two threads use it.
    private static let setUp: Void = xmlInitParser()

    /// Reads the root element. White space may come before the declaration, as servers often send some.
    ///
    /// Nothing is fetched, and using an entity that the file itself declares is an error. libxml2 bounds the nesting.
    package init(parsing file: SourceFile) throws(Diagnostic) {
        Self.setUp
        let content = file.bytes.drop(while: \.isSpace)
        guard let count = Int32(exactly: content.count) else { throw .error("this XML is too long", path: file.path) }
        var failure = xmlError()
        defer { xmlResetError(&failure) }
        let document = content.withUnsafeBytes { apus_xml_read($0.baseAddress, count, &failure) }
        defer { xmlFreeDoc(document) }
        guard let document, let root = xmlDocGetRootElement(document) else {
            let reason = failure.message.flatMap { String(cString: $0).pieces(separatedBy: "\n").first }
            throw .error(
                "this is not well-formed XML: \(reason ?? "it has no element")",
                at: Self.location(line: Int(failure.line), column: Int(failure.int2), in: file))
        }
        try self.init(element: root, in: file)
    }

    private init(element: xmlNodePtr, in file: SourceFile) throws(Diagnostic) {
        name = Self.string(element.pointee.name)
        text = try Self.text(startingAt: element.pointee.children, of: element, in: file)
        var nextAttribute = element.pointee.properties
        while let attribute = nextAttribute?.pointee {
            attributes[Self.string(attribute.name)] = try Self.text(
                startingAt: attribute.children, of: element, in: file)
            nextAttribute = attribute.next
        }
        var nextChild = xmlFirstElementChild(element)
        while let child = nextChild {
            children.append(try XMLTree(element: child, in: file))
            nextChild = xmlNextElementSibling(child)
        }
    }

    /// Joins the text of a node and its later siblings. `xmlNodeGetContent` would expand entities.
    private static func text(startingAt first: xmlNodePtr?, of element: xmlNodePtr, in file: SourceFile)
        throws(Diagnostic) -> String
    {
        var text = ""
        var next = first
        while let node = next?.pointee {
            guard node.type != XML_ENTITY_REF_NODE else {
                throw .error(
                    "apus does not expand the entity '&\(string(node.name));'",
                    at: location(line: xmlGetLineNo(element), column: 1, in: file), help: "write its text in its place")
            }
            if node.type == XML_TEXT_NODE || node.type == XML_CDATA_SECTION_NODE { text += string(node.content) }
            next = node.next
        }
        return text
    }

    private static func string(_ text: UnsafePointer<xmlChar>?) -> String { text.map { String(cString: $0) } ?? "" }

    /// libxml2 counts lines and characters from 1, and from the end of the white space that it was not given.
    private static func location(line: Int, column: Int, in file: SourceFile) -> SourceLocation {
        var rest = file.bytes.drop(while: \.isSpace)
        for _ in 1..<max(line, 1) { rest = rest.drop { $0 != "\n" }.dropFirst() }
        for _ in 1..<max(column, 1) where rest.first.map({ $0 != "\n" }) == true {
            rest = rest.dropFirst().drop(while: \.isContinuation)
        }
        return file.location(at: rest.startIndex)
    }
}
