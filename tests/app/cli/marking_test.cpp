#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view teachers_arm = R"(model = "pendulum"
[lesson]
title = "Hold it level"
text = "Remove the sag."
answer = "Raise ki to 4."
[robot]
max_torque = 5
[controller]
type = "pid"
feed_forward = true
kp = 4
ki = 0
kd = 0.7
[gates]
final_error = "1 deg"
settling = false
[[scenarios]]
name = "hold"
duration = 8
start = { angle = "90 deg", target = "90 deg" }
robot = { mass = 0.6 }
)";

std::string with_changed(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

class Marking : public testing::Test {
 protected:
  std::map<std::string, Record> marks_of(const std::string& work, const Words& more = {}) {
    Words words{"mark", teacher, work, "--out", folder / "marks"};
    words.insert(words.end(), more.begin(), more.end());
    reply = trundle_cli(words);
    std::map<std::string, Record> marks;
    for (Record& each : records_of(folder / "marks/marks.csv", "student"))
      marks[each["student"]] = each;
    return marks;
  }

 public:
  Folder folder;
  Folder students;
  std::string teacher = folder.write("arm.toml", teachers_arm);
  std::string cured = with_changed(std::string(teachers_arm), "ki = 0", "ki = 4");
  Reply reply;
};

TEST_F(Marking, HoldsEveryStudyToTheTeachersTaskWhateverItSays) {
  const std::string untouched(teachers_arm);
  students.write("cured.toml", cured);
  const std::string wider = students.write("wider.TOML", with_changed(untouched, "1 deg", "9 deg"));
  const std::string lighter = students.write("lighter.toml", with_changed(untouched, "0.6", "0.5"));
  students.write("broken.toml", "model = ");
  students.write("other.toml", "model = 'balancer'");
  students.write("essay.docx", "PK");
  for (const std::string& cheat : {wider, lighter})
    ASSERT_EQ(trundle_cli({"qualify", cheat}).status, 0);

  auto marks = marks_of(students / "");
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(marks.size(), 5U);
  EXPECT_EQ(marks["cured"]["verdict"], "pass");
  EXPECT_EQ(marks["cured"]["note"], "");
  EXPECT_EQ(marks["wider"]["failed_gates"], "final_error");
  EXPECT_THAT(marks["wider"]["note"], HasSubstr("with your gates"));
  EXPECT_EQ(marks["lighter"]["verdict"], "fail");
  EXPECT_EQ(marks["lighter"]["worst_margin"], marks["wider"]["worst_margin"]);
  EXPECT_EQ(marks["broken"]["verdict"], "not marked");
  EXPECT_THAT(marks["broken"]["note"], HasSubstr("line 1"));
  EXPECT_THAT(marks["other"]["note"], HasSubstr("yours is pendulum"));
  EXPECT_THAT(reply.out + reply.errors, HasSubstr("essay.docx is passed over"));
  EXPECT_EQ(trundle_cli({"verify", folder / "marks"}).status, 0);
}

TEST_F(Marking, ATableOfGainsGivesTheSameMarksHoweverItIsSaved) {
  students.write("a.toml", with_changed(cured, "ki = 4", "ki = 4.5"));
  const std::string margin = marks_of(students / "")["a"]["worst_margin"];
  for (const char* table :
       {"student,ki,mass\n=A,4.5,0.1\nB,0\nC,fast\n",
        "Students of class 3\r\nName;KI;Mass\r\n=A;4,5;0,1\r\nB;0\r\nC;fast\r\n"}) {
    auto marks = marks_of(folder.write("gains.csv", table));
    EXPECT_EQ(marks["'=A"]["verdict"], "pass");
    EXPECT_EQ(marks["'=A"]["worst_margin"], margin);
    EXPECT_EQ(marks["B"]["verdict"], "fail");
    EXPECT_THAT(marks["C"]["note"], HasSubstr("ki: "));
    EXPECT_THAT(reply.out + reply.errors, HasSubstr("the column mass is passed over"));
  }
}

TEST_F(Marking, KeysThatTheTeacherKeepsStayTheTeachers) {
  students.write("a.toml", cured);
  auto marks = marks_of(students / "", {"--key", "kp"});
  EXPECT_EQ(marks["a"]["verdict"], "fail");
  EXPECT_THAT(marks["a"]["note"], HasSubstr("controller.ki"));
}

TEST_F(Marking, ALessonSaysWhichKeysItsClassMaySet) {
  students.write("a.toml", with_changed(cured, R"(type = "pid")", R"(type = "lqr")"));
  EXPECT_THAT(marks_of(students / "")["a"]["note"], HasSubstr("type is lqr, and yours is pid"));
  const auto allow = [&](const std::string& keys) {
    teacher = folder.write("arm.toml", with_changed(std::string(teachers_arm), "[robot]",
                                                    "may_set = " + keys + "\n[robot]"));
  };
  allow("['kp', 'controller.ki']");
  auto marks = marks_of(students / "");
  EXPECT_EQ(marks["a"]["verdict"], "pass");
  EXPECT_THAT(marks["a"]["note"], HasSubstr("with your controller.type"));
  EXPECT_EQ(marks_of(students / "", {"--key", "kp"})["a"]["verdict"], "fail");
  for (const char* keys : {"['kq']", "[]"}) {
    allow(keys);
    EXPECT_THAT(trundle_cli({"mark", teacher, students / ""}).errors, HasSubstr("lesson.may_set"));
  }
}

TEST_F(Marking, AStudentGetsNoTrueStateNoEasierCommandAndNoLibraryRun) {
  const std::string cart =
      "model = 'diff-drive'\n[[scenarios]]\nname = 'go'\nduration = 1\n[controller]\n";
  teacher = folder.write("cart.toml", cart + "feedback = 'encoders'");
  students.write("peeker.toml", cart + "feedback = 'true'");
  students.write("idler.toml", cart + "acceleration = 0.001");
  students.write("blank.toml", cart);
  students.write("coder.toml", cart + "type = 'plugin'\n[hardware]\nplugin = 'mine.so'");
  auto marks = marks_of(students / "");
  EXPECT_THAT(marks["peeker"]["note"], HasSubstr("with your controller.feedback"));
  EXPECT_THAT(marks["idler"]["note"], HasSubstr("with your controller.acceleration"));
  EXPECT_EQ(marks["blank"]["verdict"], "not marked");
  EXPECT_THAT(marks["coder"]["note"], HasSubstr("never runs"));
}

TEST_F(Marking, WorkWithNothingToMarkIsRefused) {
  EXPECT_THAT(trundle_cli({"mark", teacher, students / ""}).errors, HasSubstr("has no studies"));
  const Reply table = trundle_cli({"mark", teacher, folder.write("a.csv", "student,age\nA,20\n")});
  EXPECT_EQ(table.status, 2);
  EXPECT_THAT(table.errors, HasSubstr("a.csv: has no column that is a key"));
}

TEST_F(Marking, AHandoutHasNeitherTheAnswerNorTunedDesigns) {
  teacher =
      folder.write("arm.toml", std::string(teachers_arm) +
                                   "[[designs]]\nname = '1: best'\ncontroller = { ki = 3.75 }\n"
                                   "robots = 1\npassed = 1\nworst_margin = 0.5\n");
  ASSERT_EQ(trundle_cli({"handout", teacher, students / "a.toml"}).status, 0);
  EXPECT_EQ(text_of(students / "a.toml"),
            with_changed(std::string(teachers_arm), "answer = \"Raise ki to 4.\"\n", ""));
}

}  // namespace
}  // namespace trundle::test
