// Keeps out the system's ICU headers, whose types clash with those of Foundation's own ICU. All that this hides is the
// last fields of libxml2's encoding handlers, which apus does not touch.
#include <libxml/xmlversion.h>
#undef LIBXML_ICU_ENABLED

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

// The callback is in C because the constness of its argument differs between versions of libxml2.
static inline void apus_xml_keep_first_error(void *parser, const xmlError *error) {
    xmlError *first = ((xmlParserCtxt *)parser)->_private;
    if (error->level == XML_ERR_FATAL && first->code == XML_ERR_OK) xmlCopyError((xmlError *)error, first);
}

/// Parses UTF-8, whatever the declaration says, without loading or substituting anything. Gives NULL if the text is
/// malformed. `first` gets the first error, of which later ones are only echoes; free it with `xmlResetError`.
static inline xmlDoc *apus_xml_read(const void *bytes, int count, xmlError *first) {
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (parser == NULL) return NULL;
    parser->_private = first;
    parser->sax->serror = (xmlStructuredErrorFunc)apus_xml_keep_first_error;
    int options = XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_BIG_LINES;
    xmlDoc *document = xmlCtxtReadMemory(parser, bytes, count, NULL, "UTF-8", options);
    xmlFreeParserCtxt(parser);
    return document;
}

/// Removes the control characters that XML forbids, and gives the new count.
static inline int apus_xml_strip_controls(char *bytes, int count) {
    int kept = 0;
    for (int index = 0; index < count; index++) {
        unsigned char byte = bytes[index];
        if (byte >= ' ' || byte == '\t' || byte == '\n' || byte == '\r') bytes[kept++] = byte;
    }
    return kept;
}

/// Parses UTF-8 as HTML, silently and without loading anything.
static inline xmlDoc *apus_html_read(const unsigned char *bytes, int count) {
    int options = HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOERROR |
                  HTML_PARSE_NOWARNING | XML_PARSE_HUGE;
    return htmlReadMemory((const char *)bytes, count, NULL, "UTF-8", options);
}

/// `xmlFree` is a global variable, which Swift's concurrency checks refuse.
static inline void apus_xml_free(void *memory) { xmlFree(memory); }
