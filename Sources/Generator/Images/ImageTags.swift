import Markdown
import Support

extension BodyHooks {
    func write(_ image: ImageReference, to output: inout TextBuffer) {
        write(image, classes: "", size: [], to: &output)
    }

    /// `size` is the width, or the width and the height, that the author asked for.
    func write(_ image: ImageReference, classes: String, size: [Int], to output: inout TextBuffer) {
        output.append("<img src=\"")
        resolve(image.source, as: .image, at: image.location).address.withBytes { output.append(address: $0) }
        output.append("\"")
        output.append(attribute: "alt", image.alt)
        output.append(attribute: "title", image.title)
        output.append(attribute: "class", classes.nonEmpty)
        output.append(attribute: "width", size.first.map(String.init))
        output.append(attribute: "height", size.dropFirst().first.map(String.init))
        output.append(">")
    }
}
