import Markdown
import Support
import Templates

/// A tag of another theme or plugin, reduced to one of a few shapes. Each is drawn by `templates/shapes/NAME.html`.
struct TagShape {
    enum Kind: String {
        case box, card, cards, check, figure, frame, gist, grid, media, progress, timeline, words
    }

    let kind: Kind
    let fields: Value

    init(_ kind: Kind, _ fields: KeyValuePairs<String, Value>) {
        self.kind = kind
        self.fields = Value(fields: fields)
    }

    var template: String { "shapes/\(kind.rawValue).html" }
}

extension TagObject {
    /// Nil if the tag has no shape, or lacks what its shape needs.
    func readShape() -> TagShape? {
        switch call.name {
        case "folding": folding()
        case "fold": fold()
        case "hideToggle", "hideBlock": box(title: titleBeforeColours, folds: true)
        case "message": message()
        case "tip", "noteblock", "aside": tip()
        case "figure", "poem": figure()
        case "timeline": timeline()
        case "timenode": timenode()
        case "btns", "sitegroup", "videos": call.body == nil ? nil : TagShape(.grid, [:])
        case "galleryGroup": album()
        case "site": site()
        case "cell": cell()
        case "ghcard": repository()
        case "pdf": document()
        case "flink": friends()
        case "gist": gist()
        case "vimeo": vimeo()
        case "jsfiddle": fiddle()
        case "bilibili": bilibili()
        case "meting": music()
        case "audio", "video": media()
        case "checkbox", "radio": check()
        case "progress": progress()
        case "span", "p": styledWords()
        case "u", "del", "kbd": words(call.rawArguments, element: call.name)
        case "emp", "wavy": words(call.rawArguments, style: call.name)
        case "psw": words(call.rawArguments, style: "hidden")
        case "hideInline": hiddenWords()
        case "bdage", "badge": badge()
        default: nil
        }
    }
}
