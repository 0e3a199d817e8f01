import Foundation

/// Such as `12.5 MB`, in powers of 1,000.
package func byteSize(_ bytes: Int) -> String {
    let units: [(bytes: Double, name: String)] = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")]
    guard let unit = units.first(where: { Double(bytes) >= $0.bytes }) else { return "\(bytes) B" }
    return String(format: "%.1f ", Double(bytes) / unit.bytes) + unit.name
}
