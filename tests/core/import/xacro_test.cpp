#include "core/import/urdf/xacro.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "core/import/urdf/expression.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The expected values are those that xacro 2.0.10 gives.
class Xacro : public testing::Test {
 protected:
  /// The attribute `v` of each element that `body` expands to, with spaces between.
  std::string expanded(const std::string& body,
                       const std::map<std::string, std::string>& arguments = {}) const {
    urdf::Notes notes;
    std::string all;
    const auto file = folder.write("robot.xacro", "<robot>\n" + body + "</robot>");
    for (const auto& each : urdf::expand_xacro(file, {}, arguments, notes).root.children) {
      if (const std::string* v = each.attribute("v")) all += (all.empty() ? "" : " ") + *v;
    }
    return all;
  }
  std::string value(const std::string& text) const { return expanded("<a v=\"" + text + "\"/>"); }
  std::string refusal(const std::string& body) const {
    return error_of([&] { expanded(body); });
  }

 public:
  Folder folder;
};

TEST_F(Xacro, ArithmeticIsPythons) {
  EXPECT_EQ(value("${1 + 2*3} ${255/255} ${-7 // 2} ${-7 % 3} ${-2**2} ${2**-1} ${2**3**2}"),
            "7 1.0 -4 2 -4 0.5 512");
  EXPECT_EQ(value("${degrees(atan2(1, 1))} ${math.cos(pi)} ${max(1, 4, 2)} ${.5e1}"),
            "45.0 -1.0 4 5.0");
  EXPECT_EQ(value("${'a' + 'b' == 'ab' and not 3 > 2 > 2} ${1/0 if 0 else 2} ${1 or unknown}"),
            "True 2 1");
  EXPECT_EQ(value("$${kept} $(optenv UNSET 1 2)"), "${kept} 1 2");
}

TEST_F(Xacro, PropertiesAreLazyAndScoped) {
  EXPECT_EQ(expanded(R"x(
    <xacro:arg name="n" default="1"/>
    <xacro:property name="twice" value="${2 * once}"/><xacro:property name="once" value="$(arg n)"/>
    <xacro:macro name="m" params="once:=^ k:=${1 + 1}">
      <xacro:property name="twice" value="0"/><xacro:property name="out" value="${once + k}" scope="parent"/>
    </xacro:macro>
    <xacro:m/><a v="${twice} ${out}"/>)x",
                     {{"n", "4"}}),
            "8 6");
}

TEST_F(Xacro, BlocksAndRecursionThatEnds) {
  EXPECT_EQ(expanded(R"(
    <xacro:macro name="m" params="*one **many">
      <xacro:insert_block name="many"/><xacro:insert_block name="one"/>
    </xacro:macro>
    <xacro:macro name="count" params="n">
      <xacro:if value="${n > 0}"><a v="${n}"/><xacro:count n="${n - 1}"/></xacro:if>
    </xacro:macro>
    <xacro:m><a v="last"/><all><xacro:count n="3"/></all></xacro:m>)"),
            "3 2 1 last");
}

TEST_F(Xacro, NumbersAreDividedRoundedAndPrintedAsInPython) {
  EXPECT_EQ(value("${1 // 0.1} ${1 % 0.1} ${round(2.675, 2)} ${round(7, 1)} ${round(2.5)}"),
            "9.0 0.09999999999999995 2.67 7 2");
  EXPECT_EQ(value("${0 * -1} ${atan2(-0.0, -1)} ${1e16} ${-inf} ${'b' not in 'abc'}"),
            "0 -3.141592653589793 1e+16 -inf False");
}

TEST_F(Xacro, QuotesAreTakenOffAsOftenAsXacroTakesThem) {
  EXPECT_EQ(expanded(R"x(<xacro:property name="n" value="'5'"/>
    <xacro:macro name="m" params="big:='true' k := '${n}' twice:=&quot;2&quot; odd:=''' sum:=${n + 1}">
      <a v="${big == 'true'} ${k + k} ${twice} [${odd}] ${sum}"/></xacro:macro><xacro:m/>)x"),
            "True 55 \"2\" ['] 6");
}

TEST_F(Xacro, BlocksValuesAndMacrosHaveNamesAndScopesOfTheirOwn) {
  EXPECT_EQ(expanded(R"x(<xacro:property name="load" value="20"/>
    <xacro:property name="load"><a v="block"/></xacro:property>
    <xacro:macro name="part"><a v="outer"/></xacro:macro>
    <xacro:macro name="m" params="*load">
      <xacro:macro name="part"><a v="inner"/></xacro:macro>
      <xacro:part/><xacro:insert_block name="load"/><a v="${load}"/>
    </xacro:macro><xacro:m><a v="given"/></xacro:m><xacro:part/>)x"),
            "inner block 20 outer");
  EXPECT_EQ(
      expanded(R"x(<xacro:macro name="m" params="k *b"><xacro:insert_block name="b"/></xacro:macro>
    <xacro:m k="3"><a v="$${k}"/></xacro:m>)x"),
      "3");
}

TEST_F(Xacro, DefaultsYieldToPythonsNamesAndNotToRemovedOnes) {
  EXPECT_EQ(expanded(R"x(<xacro:property name="e" default="1"/>
    <xacro:property name="k" value="1"/><xacro:property name="k" remove="true"/>
    <xacro:property name="k" default="2"/><xacro:arg name="UNSET" default="3"/>
    <a v="${e} ${k} $(optenv UNSET 4)"/>)x"),
            "2.718281828459045 2 4");
}

TEST_F(Xacro, UnusedPartsStillDefineAndFixProperties) {
  EXPECT_EQ(expanded(R"x(<xacro:property name="k" value="1"/>
    <xacro:property name="twice" value="${2 * k}"/>
    <gazebo>${twice}<xacro:property name="k" value="5"/><b c="${1 | 2}"/></gazebo>
    <a v="${k} ${twice}"/>)x"),
            "5 2");
}

TEST_F(Xacro, AMacroIncludesFromTheFileThatCallsIt) {
  std::filesystem::create_directory(folder / "parts");
  folder.write("parts/macros.xacro",
               "<r><xacro:macro name='m'><xacro:include filename='v.xacro'/></xacro:macro></r>");
  folder.write("parts/v.xacro", "<r><a v='beside the macro'/></r>");
  folder.write("v.xacro", "<r><a v='beside the call'/></r>");
  EXPECT_EQ(expanded("<xacro:include filename='parts/macros.xacro'/><xacro:m/>"),
            "beside the call");
}

TEST_F(Xacro, AFileMayStopItselfOrWarn) {
  for (const std::string body : {"<xacro:if value='1'>${xacro.fatal('no variant', 3)}</xacro:if>",
                                 "<gazebo><a v=\"${xacro.fatal('no variant 3')}\"/></gazebo>"})
    EXPECT_THAT(refusal(body), HasSubstr("line 2: the file stops itself here: \"no variant 3\""));
  urdf::Notes notes;
  urdf::expand_xacro(folder.write("w.xacro", "<r>${xacro.warning('old tyres')}</r>"), {}, {},
                     notes);
  EXPECT_THAT(notes.warnings, testing::ElementsAre(HasSubstr("old tyres")));
}

TEST_F(Xacro, WhatXacroRefusesIsRefused) {
  for (const char* body :
       {"<a v='${true}'/>", "<a v='${010}'/>", "<a v='${1 in 10}'/>", "<a v='${max(1)}'/>",
        "<a v=\"${int('2.5')}\"/>", "<a v='$$5'/>", "<a>${unknown}</a>", "<xacro:if value='0.0'/>",
        "<xacro:arg name='n'/>", "<xacro:property name='a-b' value='1'/>",
        "<xacro:property name='a' value='1' default='2'/>",
        "<xacro:property name='max' value='1'/><a v='${max(1, 2)}'/>",
        "<xacro:macro name='m'/><xacro:m><a/></xacro:m>",
        "<xacro:macro name='m'><xacro:macro name='n'/></xacro:macro><xacro:m/><xacro:n/>",
        "</robot><robot>"})
    EXPECT_THAT(refusal(body), HasSubstr("robot.xacro, line 2")) << body;
}

TEST_F(Xacro, WhatMayHoldMoreOfTheRobotIsNeverPassedOver) {
  EXPECT_THAT(refusal("<xacro:include filename='*/a.xml' optional='true'/>"),
              HasSubstr("wildcards"));
  EXPECT_THAT(refusal("<gazebo><xacro:if value='${1 | 2}'><xacro:property name='k' value='1'/>"
                      "</xacro:if></gazebo>"),
              HasSubstr("with ROS"));
  urdf::Notes notes;
  const auto file = folder.write("e.xacro", "<!DOCTYPE r [<!ENTITY e 'x'>]><r>&e;</r>");
  EXPECT_THAT(error_of([&] { urdf::expand_xacro(file, {}, {}, notes); }), HasSubstr("entities"));
}

TEST_F(Xacro, APackageIsFoundByItsManifest) {
  folder.write("package.xml", "<package><name>mine</name></package>");
  folder.write("part.xacro", "<robot><a v='included'/></robot>");
  EXPECT_EQ(expanded("<xacro:include filename='$(find mine)/part.xacro'/>"), "included");
  EXPECT_THAT(
      refusal("<xacro:include filename='$(find theirs)/part.xacro'/><a v='${their_size}'/>"),
      AllOf(HasSubstr("line 2"), HasSubstr("package \"theirs\"")));
}

TEST_F(Xacro, WhatItLacksIsNamedAndNeverRun) {
  EXPECT_THAT(
      refusal("<a v=\"${python.hash('a')}\"/>"),
      AllOf(HasSubstr("robot.xacro, line 2"), HasSubstr("python.hash"), HasSubstr("with ROS")));
  EXPECT_THAT(refusal("<a v=\"${__import__('os')}\"/>"), HasSubstr("does not have the function"));
  EXPECT_THAT(refusal("<a v='${width}'/>"), HasSubstr("\"width\" is not defined"));
}

TEST_F(Xacro, ListsAndDictionariesArePythons) {
  EXPECT_EQ(value("${[1, 'a', 2.0][-1]} ${[1, 2, 3, 4][1:3]} ${'wheel'[::-2]} ${(1,) + (2, 3)}"),
            "2.0 [2, 3] lew (1, 2, 3)");
  EXPECT_EQ(value("${len(dict(a=1, b=[2]))} ${dict([('a', 1)], b=2)} ${'b' in dict(b=0)} "
                  "${2 not in [1, 2]} ${dict().get('a') is None} ${[0] * 3 == [0, 0.0, False]}"),
            "2 {'a': 1, 'b': 2} True False True True");
  EXPECT_EQ(
      value("${[2 * float(x) for x in '1 -2 3'.split() if x != '3']} "
            "${python.sum(map(int, '1,2'.split(',')))} ${max([3, 9, 4])} "
            "${[k + str(v) for k, v in dict(a=1, b=2).items()]} ${list(python.range(5, 0, -2))}"),
      "[2.0, -4.0] 3 9 ['a1', 'b2'] [5, 3, 1]");
  EXPECT_EQ(value("${'_'.join(['a', 'b']).upper()} ${' /ns/'.strip(' /').replace('n', 'nn')} "
                  "${'%s_%d %.2f%%' % ('w', 2.7, 0.5)} ${'left_x'.startswith('left')} "
                  "${xacro.tokenize('1, 2;3')} ${python.sorted([3, 1.5])}"),
            "A_B nns w_2 0.50% True ['1', '2', '3'] [1.5, 3]");
  for (const char* text : {"[1][1]", "[1][0.0]", "dict()['a']", "dict(a=1).a", "[1] + 1", "-[1]",
                           "[1][::0]", "len(1)", "[].pop()", "'%s' % (1, 2)", "float([])", "[1"})
    EXPECT_THAT(error_of([&] { value(fmt::format("${{{}}}", text)); }), HasSubstr("line 2"))
        << text;
}

TEST_F(Xacro, AMacroLoopsByPoppingItsList) {
  EXPECT_EQ(expanded(R"x(<xacro:macro name="each" params="items:=^"><xacro:if value="${items}">
    <a v="${items.pop(0)}"/><xacro:each/></xacro:if></xacro:macro>
    <xacro:each items="${['x', 'y', 3]}"/>)x"),
            "x y 3");
}

TEST_F(Xacro, YamlIsLoadedWithItsUnitsAndDots) {
  folder.write("sizes.yaml", R"(common: &common {radius: 0.04, on_floor: yes}
wheel:
  <<: *common
  tilt: !degrees 90
  turn: !radians pi/2
  width: !millimeters 25
  name: "5"
  ids: [010, 0x1F, 1_000, ~, v2])");
  EXPECT_EQ(expanded(R"x(<xacro:property name="w" value="${xacro.load_yaml('sizes.yaml').wheel}"/>
    <a v="${w.radius} ${w['on_floor']} ${w.tilt == w.turn} ${w.width} ${w.name * 2} ${w.ids}"/>
    <a v="${w.ids.pop(0)} ${len(w.ids)} ${'mass' in w} ${load_yaml('sizes.yaml')['common'].radius}"/>)x"),
            "0.04 True True 0.025 55 [8, 31, 1000, None, 'v2'] 8 5 False 0.04");
  const auto loading = [&](const std::string& text) {
    folder.write("bad.yaml", text);
    return refusal("<a v=\"${xacro.load_yaml('bad.yaml').a}\"/>");
  };
  EXPECT_THAT(loading("b: 1\na: [1\n"), HasSubstr("bad.yaml, line 3: this is not well-formed"));
  EXPECT_THAT(loading("b: 1\na: !furlongs 1"), HasSubstr("bad.yaml, line 2: the tag"));
  EXPECT_THAT(loading("b: 1"), HasSubstr("no key \"a\""));
  EXPECT_THAT(loading("a: &a [*a]"), HasSubstr("nested"));
  std::string bomb = "k0: &k0 [1, 1]\n";
  for (int i = 1; i < 40; ++i) bomb += fmt::format("k{0}: &k{0} [*k{1}, *k{1}]\n", i, i - 1);
  EXPECT_THAT(loading(bomb), HasSubstr("100,000 values"));
  EXPECT_THAT(refusal("<a v=\"${load_yaml('none.yaml')}\"/>"), HasSubstr("none.yaml is not there"));
}

TEST_F(Xacro, ANamespaceKeepsItsMacrosAndPropertiesApart) {
  folder.write("inner.xacro", "<r><xacro:property name='k' value='${size + 1}'/></r>");
  folder.write("kit.xacro", R"(<r><xacro:property name="size" value="2"/>
    <xacro:include filename="inner.xacro" ns="deep"/>
    <xacro:macro name="part"><a v="kit ${size}"/></xacro:macro>
    <xacro:macro name="pair"><xacro:part/><xacro:property name="out" value="7" scope="parent"/></xacro:macro></r>)");
  const std::string start = R"(<xacro:property name="size" value="1"/>
    <xacro:macro name="part"><a v="own"/></xacro:macro><xacro:include filename="kit.xacro" ns="kit"/>)";
  EXPECT_EQ(
      expanded(
          start +
          R"(<xacro:kit.pair/><xacro:part/><a v="${size} ${kit.size} ${kit.deep.k} ${out}"/>)"),
      "kit 2 own 1 2 3 7");
  EXPECT_THAT(refusal(start + "<xacro:pair/>"), HasSubstr("no macro \"pair\""));
  EXPECT_THAT(refusal(start + "<a v='${kit.width}'/>"), HasSubstr("\"kit.width\" is not defined"));
}

TEST_F(Xacro, NamesMayBeWorkedOutAndIncludesMayHaveWildcards) {
  folder.write("part_b.xml", "<r><a v='b'/></r>");
  folder.write("part_a.xml", "<r><a v='a'/></r>");
  EXPECT_EQ(expanded(R"x(<xacro:include filename="part_*.xml"/>
    <xacro:macro name="m2" params="k"><xacro:element xacro:name="${'a' * k}">
      <xacro:attribute name="${'v'}" value="k${k}"/></xacro:element></xacro:macro>
    <xacro:call macro="m${1 + 1}" k="3"/>)x"),
            "a b k3");
}

TEST_F(Xacro, AnyExpressionGivesAValueOrAnInputError) {
  const auto pieces = urdf::words_of(
      "[1,'a',[2.5]] dict(a=1) 'é,b' (1,) None True 0 -1 2 x [ ] ( ) , : . + * % == in not is if "
      "else for len( list( map( float python.range( python.sorted( python.zip( max( dict( a= .pop( "
      ".split( .join( .get( .items() .index( [::-1] [0] '%s%' xacro.");
  std::mt19937 random(3);
  int values = 0;
  for (int i = 0; i < 20'000; ++i) {
    std::string text = pieces[random() % 9];
    for (auto more = random() % 6; more > 0; --more) {
      const std::string& piece = pieces[random() % pieces.size()];
      const bool is_call = piece.ends_with('(') && piece[0] != '.';
      text.insert(is_call ? 0 : text.size(), is_call ? piece : " " + piece);
      if (piece.ends_with('(')) text += (random() % 2 == 0 ? "" : pieces[random() % 9]) + ")";
    }
    int depth = 0;
    try {
      urdf::evaluate(text, {.spend = [](std::size_t) {}, .depth = &depth}).printed();
      ++values;
    } catch (const InputError&) {
      EXPECT_EQ(depth, 0) << text;
    }
  }
  EXPECT_GT(values, 2000);
}

TEST_F(Xacro, ListsCannotRunAway) {
  for (const char* text : {"[0] * 10**9", "'x' * 10**9", "python.range(10**12)",
                           "[[[0 for a in 'x' * 999] for b in 'x' * 999] for c in 'x' * 999]"})
    EXPECT_THAT(error_of([&] { value(fmt::format("${{len({})}}", text)); }), HasSubstr("line 2"))
        << text;
  EXPECT_THAT(refusal(R"(<xacro:macro name="m" params="s"><xacro:m s="${[s, s]}"/></xacro:macro>
    <xacro:m s="x"/>)"),
              HasSubstr("100,000 values"));
}

TEST_F(Xacro, LoopsAndRunawaysAreRefused) {
  folder.write("part.xacro", "<robot>\n\n<xacro:include filename='robot.xacro'/></robot>");
  EXPECT_THAT(refusal("<xacro:include filename='part.xacro'/>"),
              HasSubstr("part.xacro, line 3: the includes form a loop"));
  EXPECT_THAT(refusal("<xacro:macro name='m'><xacro:m/></xacro:macro><xacro:m/>"),
              HasSubstr("line 2: this is nested"));
  EXPECT_THAT(refusal("<xacro:property name='p' value='${p}'/><a v='${p}'/>"),
              HasSubstr("defined by itself"));
  EXPECT_THAT(refusal(R"(<xacro:macro name="m" params="n"><xacro:if value="${n}">
    <xacro:m n="${n - 1}"/><xacro:m n="${n - 1}"/></xacro:if></xacro:macro><xacro:m n="40"/>)"),
              HasSubstr("runaway"));
  EXPECT_THAT(refusal(R"(<xacro:macro name="m" params="s"><xacro:m s="${s}${s}"/></xacro:macro>
    <xacro:m s="x"/>)"),
              HasSubstr("too long"));
}

}  // namespace
}  // namespace trundle::test
