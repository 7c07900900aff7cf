// Written by cardsim. Compares an output with the answer as the lines above this say. It is called
// as testlib's checkers are: with INPUT OUTPUT ANSWER, and it exits with 0 to accept or 1 to reject.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

static const char* const SPACE = " \t\n\r\v\f";
static const char* const DIGITS = "0123456789";

static std::string text_of(const char* path) {
    std::string text;
    FILE* file = std::fopen(path, "rb");
    for (int byte; file && (byte = std::getc(file)) != EOF;)
        text += IGNORE_CASE && byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
    return text;
}

static std::string trimmed(const std::string& text) {
    return text.substr(0, text.find_last_not_of(SPACE) + 1);
}

// The pieces that must be equal.
static std::vector<std::string> pieces(const std::string& whole) {
    const std::string mode = MODE, text = trimmed(whole) + "\n";
    std::vector<std::string> found;
    if (mode == "exact") return std::vector<std::string>(1, whole);
    for (size_t start = 0, end; start < text.size(); start = end + 1) {
        end = text.find_first_of(mode == "lines" ? "\n" : SPACE, start);
        if (mode == "lines" || end > start) found.push_back(trimmed(text.substr(start, end - start)));
    }
    return found;
}

static bool is_number(const std::string& word, double& number) {
    char* end;
    number = std::strtod(word.c_str(), &end);
    bool is_decimal = word.find_first_not_of(std::string("+-.eE") + DIGITS) == std::string::npos;
    return is_decimal && !*end && std::isfinite(number);
}

static bool agree(const std::string& wanted, const std::string& got) {
    double one, other;
    if (wanted == got) return true;
    if (TOLERANCE < 0 || !is_number(wanted, one) || !is_number(got, other)) return false;
    return std::fabs(one - other) <= TOLERANCE * std::fmax(1, std::fabs(one));
}

int main(int argc, char** argv) {
    if (argc < 4) return 3;
    std::vector<std::string> output = pieces(text_of(argv[2])), answer = pieces(text_of(argv[3]));
    size_t same = 0;
    while (same < answer.size() && same < output.size() && agree(answer[same], output[same])) same++;
    bool is_right = same == answer.size() && same == output.size();
    std::fprintf(stderr, is_right ? "ok %d pieces\n" : "wrong answer after %d pieces\n", (int)same);
    return !is_right;
}
