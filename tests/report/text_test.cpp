#include <cmath>
#include <limits>

#include "report/example.hpp"
#include "report/page/names.hpp"

namespace episweep::report {
namespace {

TEST(Markup, EscapesEveryKindOfStringButNotOtherMarkup) {
  const Markup inner = markup("<b>{}</b>", std::string("</svg>"));
  EXPECT_EQ(markup("<p>{} {} {} {:.1f}</p>", inner, "\"'&", std::string_view("{}"), 0.25).source(),
            "<p><b>&#60;/svg&#62;</b> &#34;&#39;&#38; {} 0.2</p>");
  EXPECT_EQ((inner + "<").source(), inner.source() + "&#60;");
}

TEST(Markup, SpellsOutWhatXmlForbids) {
  EXPECT_EQ(Markup(std::string("a\0\x1b\xff", 4)).source(), R"(a\x00\x1b\xff)");
  EXPECT_EQ(Markup("\uffff é").source(), R"(\uffff é)");
}

TEST(Names, LoseTheirMiddleAndNoPartOfACharacter) {
  EXPECT_EQ(shortened("abcdefgh", 8), "abcdefgh");
  EXPECT_EQ(shortened("abcdefgh", 5), "ab…gh");
  EXPECT_EQ(shortened("αβγδεζ", 4), "αβ…ζ");
  EXPECT_EQ(shortened("abc", 1), "…");
}

TEST(Names, AListSaysHowManyItLeavesOut) {
  EXPECT_EQ(words(names(std::vector<std::string>{"a", "b", "c"})), "a, b and c");
  EXPECT_THAT(words(names(std::vector<std::string>(5000, "x"))), testing::EndsWith("x, x and 4,988 more"));
}

TEST(Numbers, PValuesReachBeyondTheRangeOfADouble) {
  EXPECT_EQ(typeset_p(0), "1");
  EXPECT_EQ(typeset_p(std::log10(0.01234)), "0.012");
  EXPECT_EQ(typeset_p(std::log10(0.0504)), "0.0504");
  EXPECT_EQ(typeset_p(std::log10(9.99e-7)), "1×10⁻⁶");
  EXPECT_EQ(typeset_p(-399.5), "3.2×10⁻⁴⁰⁰");
}

TEST(Numbers, EffectsMayBeInfiniteOrAbsent) {
  EXPECT_EQ(interval_text(Effect{3.015, Interval{1.498, 6.071}}), "3.02 (1.50 to 6.07)");
  EXPECT_EQ(interval_text(Effect{-0.04567}), "−0.0457");
  EXPECT_EQ(interval_text(Effect{std::numeric_limits<double>::infinity()}), "∞");
  EXPECT_EQ(interval_text({}), kAbsent);
  EXPECT_EQ(distance_text(12'345), "12.3 kb");
}

}  // namespace
}  // namespace episweep::report
