import Support

/// The style sheet for those classes in the kept HTML that placed things in WordPress.
enum LayoutStyles {
    static let text: String = """
        .alignleft { float: left; max-width: 50%; margin: .4em 1.25em .75em 0 !important; }
        .alignright { float: right; max-width: 50%; margin: .4em 0 .75em 1.25em !important; }
        .aligncenter { display: block; margin-inline: auto; text-align: center; }
        .has-text-align-center { text-align: center; }
        .has-text-align-right { text-align: right; }
        .wp-block-columns, .wp-block-media-text, .wp-block-buttons { display: flex; flex-wrap: wrap; gap: 0 1.5em; }
        .wp-block-column, .wp-block-media-text > * { flex: 1 1 8em; min-width: 0; }
        .prose { display: flow-root; }

        """

    static func areUsed(in body: String) -> Bool {
        let marks: [StaticString] = ["alignleft", "alignright", "aligncenter", "has-text-align", "wp-block-"]
        return body.withBytes { body in marks.contains { body.find($0, from: 0) != nil } }
    }
}
