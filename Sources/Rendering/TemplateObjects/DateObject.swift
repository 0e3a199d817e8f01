import Support
import Templates

/// A date as templates see it. It prints in ISO 8601, and compares by instant.
final class DateObject: TemplateObject {
    let moment: Moment

    private init(_ moment: Moment) { self.moment = moment }

    static func value(_ moment: Moment?) -> Value { moment.map { .object(DateObject($0)) } ?? .none }

    var text: String? { DateFormat.text(of: moment, format: DateFormat.iso) }
    var sortKey: Value? { .int(moment.seconds) }
    func value(for name: Name) -> Value { Self.fields.value(for: name, of: self) ?? .undefined }

    static let fields: FieldTable<DateObject> = FieldTable([
        "year": { .int($0.moment.clock.year) },
        "month": { .int($0.moment.clock.month) },
        "day": { .int($0.moment.clock.day) },
        "timestamp": { .int($0.moment.seconds) },
    ])
}
