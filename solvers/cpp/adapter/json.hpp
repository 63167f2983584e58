// As much JSON as the protocol needs. What is read comes from sweepbench, so it is well formed.

#pragma once

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace sweepbench::adapter {

/// A value inside a line of JSON, which is read only as far as it is asked for.
class Json {
public:
    explicit Json(const char* start = "null") : start_(Skip(start)) {}

    /// A member of an object, or null.
    Json operator[](std::string_view name) const {
        for (Json key = First(); key; key = key.Next().Next())
            if (key.Is(name)) return key.Next();
        return Json();
    }

    /// What an array or object starts with. An object holds a name, its value, a name, and so on.
    Json First() const { return Json(*start_ == '[' || *start_ == '{' ? start_ + 1 : ""); }

    Json Next() const {
        const char* at = start_;
        for (int depth = 0; *at; ++at) {
            if (*at == '"') {
                while (*++at != '"') at += *at == '\\';
            } else if (*at == '[' || *at == '{') {
                ++depth;
            } else if (*at == ']' || *at == '}' ? depth-- == 0 : depth == 0 && (*at == ',' || *at == ':')) {
                break;
            }
        }
        return Json(at);
    }

    /// False past the end of an array or object.
    explicit operator bool() const { return *start_ && *start_ != ']' && *start_ != '}'; }

    bool Is(std::string_view word) const {
        if (*start_ != '"') return false;
        const char* at = start_ + 1;
        for (char letter : word)
            if (*at++ != letter) return false;
        return *at == '"';
    }

    bool Boolean(bool fallback) const { return *start_ == 'n' ? fallback : *start_ == 't'; }

    long long Integer() const { return std::strtoll(start_, nullptr, 10); }

    int Int() const { return static_cast<int>(Integer()); }

    /// The characters of a string that has no escapes, where they lie.
    const char* Letters() const { return start_ + 1; }

    /// sweepbench writes UTF-8, and uses \u for control characters alone.
    std::string Text() const {
        constexpr std::string_view letters = "bfnrt", meanings = "\b\f\n\r\t";
        std::string text;
        if (*start_ != '"') return text;
        for (const char* at = start_ + 1; *at != '"'; ++at) {
            if (*at != '\\') {
                text += *at;
            } else if (*++at == 'u') {
                int code = 0;
                std::from_chars(at + 1, at + 5, code, 16);
                text += static_cast<char>(code);
                at += 4;
            } else {
                const auto index = letters.find(*at);
                text += index == letters.npos ? *at : meanings[index];
            }
        }
        return text;
    }

private:
    static const char* Skip(const char* at) {
        while (*at == ' ' || *at == ',' || *at == ':') ++at;
        return at;
    }

    const char* start_;
};

/// The number of bytes in the first character, or 0 if they are not UTF-8.
inline std::size_t CharacterSize(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t size = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
    if (size == 0 || size > text.size()) return 0;
    unsigned code = lead & (0x7Fu >> size);
    for (char byte : text.substr(1, size - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte & 0x3F);
    }
    constexpr unsigned lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < lowest[size] || code > 0x10FFFF || is_surrogate ? 0 : size;
}

/// Append a JSON string. A std::string can hold any bytes, and JSON cannot.
inline void Quote(std::string_view text, std::string& json) {
    json += '"';
    while (!text.empty()) {
        const std::size_t size = CharacterSize(text);
        const auto first = static_cast<unsigned char>(text[0]);
        if (size == 0 || first < ' ' || first == '"' || first == '\\') {
            char escape[8];
            std::snprintf(escape, sizeof escape, "\\u%04x", size ? first : 0xFFFDu);
            json += escape;
        } else {
            json += text.substr(0, size);
        }
        text.remove_prefix(size ? size : 1);
    }
    json += '"';
}

}  // namespace sweepbench::adapter
