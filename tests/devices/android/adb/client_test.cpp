#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "devices/android/adb/facts.h"
#include "devices/android/adb/faults.h"
#include "devices/android/adb/quote.h"
#include "devices/android/adb/shell.h"
#include "sim/android/shell.h"
#include "tests/support/android/simulated_android.h"
#include "tests/support/android/soon.h"
#include "tests/support/damage.h"
#include "tests/support/files.h"

namespace frameowl::devices::android {
namespace {

using test::SimulatedAndroid;
using test::soon;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string fault_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const LinkError& error) {
    return std::string(error.id());
  }
  return "none";
}

std::string every_byte(std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(i * 7 + i / 256);
  return bytes;
}

Output run_directly(sim::android::Phone& phone, const std::string& script) {
  Output output;
  sim::android::Job job;
  output.status = sim::android::run_script(phone, job, script,
                                           {.out = [&](std::string_view bytes) { output.out += bytes; },
                                            .err = [&](std::string_view bytes) { output.err += bytes; }});
  return output;
}

TEST(RealAdb, RunsCommandsAndMovesFiles) {
  SimulatedAndroid rig("12");
  EXPECT_THAT(rig.adb({"devices", "-l"}).out, HasSubstr(" device product:owl model:Owl_Phone"));
  EXPECT_THAT(rig.adb({"shell", "getprop ro.build.version.sdk; cat; nope; exit 7"}, "typed\n"),
              FieldsAre(7, "31\ntyped\n", "/system/bin/sh: nope: inaccessible or not found\n"));
  EXPECT_EQ(rig.adb({"shell"}, "for i in 1 2\ndo echo $i; done\n").out, "1\n2\n");

  const test::TempDir folder;
  const std::string bytes = every_byte(700'000);
  EXPECT_EQ(rig.adb({"push", folder.write("a b", bytes), "/data/local/tmp/"}).exit_code, 0);
  EXPECT_TRUE(rig.sim().files().read("/data/local/tmp/a b") == bytes);
  EXPECT_TRUE(rig.adb({"exec-out", "cat /data/local/tmp/a*"}).out == bytes);
  EXPECT_EQ(rig.adb({"pull", "/data/local/tmp", folder.path("back")}).exit_code, 0);
  EXPECT_TRUE(test::read_file(folder.path("back/a b")) == bytes);
  EXPECT_EQ(rig.adb({"pull", "/sdcard/none", folder.path("none")}).exit_code, 1);
  EXPECT_EQ(rig.adb({"push", folder.path("a b"), "/system/a"}).exit_code, 1);
}

TEST(Client, RunsCommandsAndMovesFiles) {
  SimulatedAndroid rig("8");
  const Phone phone = rig.phone();
  EXPECT_THAT(read_facts(phone), FieldsAre("Frameowl Owl Phone", "owl", "8.0.0", 26, "wifi", true, false));
  EXPECT_THAT(phone.run("cat; echo no >&2; false", "in"), FieldsAre(1, "in", "no\n"));

  const std::string bytes = every_byte(300'000);
  rig.sim().files().write("/sdcard/file", bytes);
  std::string pulled;
  phone.pull("/sdcard/file", [&](std::string_view piece) { pulled += piece; });
  EXPECT_TRUE(pulled == bytes);
  EXPECT_EQ(fault_of([&] { phone.pull("/none", [](std::string_view) {}); }), "refused");
  EXPECT_EQ(fault_of([&] { Phone(rig.options(), "other").run("true"); }), "no-phone");

  Shell shell(phone);
  EXPECT_THAT(
      shell.run_batch({"A=1; echo -n x", "cat", "cat /none", "echo $A # note"}),
      ElementsAre(FieldsAre(0, "x", ""), FieldsAre(0, "", ""),
                  FieldsAre(1, "", "cat: /none: No such file or directory\n"), FieldsAre(0, "1\n", "")));
  EXPECT_TRUE(shell.run("cat /sdcard/file").out == bytes);
  EXPECT_EQ(fault_of([&] { shell.run("exit"); }), "disconnected");
}

TEST(Client, GivesUpOnASlowCommandWhichThenEnds) {
  SimulatedAndroid rig;
  AdbOptions hasty = rig.options();
  hasty.wait_limit.timeout = 300 * kMillisecond;
  EXPECT_EQ(fault_of([&] { Phone(hasty, rig.serial()).run("sleep 1000"); }), "timeout");
  EXPECT_EQ(fault_of([&] { Shell(Phone(hasty, rig.serial())).run("sleep 1000"); }), "timeout");
  EXPECT_TRUE(soon([&] { return rig.sim().jobs().empty(); }));
}

TEST(Client, NoticesAnUnplugAndFindsThePhoneAgain) {
  SimulatedAndroid rig;
  Shell shell(rig.phone());
  rig.sim().set_unplugged(true);
  EXPECT_EQ(fault_of([&] { shell.run("sleep 1000"); }), "disconnected");
  EXPECT_TRUE(soon([&] { return fault_of([&] { rig.phone().run("true"); }) == "offline"; }));
  rig.sim().set_unplugged(false);
  EXPECT_TRUE(soon([&] { return fault_of([&] { rig.phone().run("true"); }) == "none"; }));
}

TEST(Client, NamesWhatIsWrongWithAPhone) {
  const PrivateServer server;
  const std::pair<const char*, const char*> cases[] = {
      {"unauthorized", "unauthorized"}, {"offline", "offline"},        {"recovery", "not-booted"},
      {"booting", "not-booted"},        {"absurd-length", "bad-data"}, {"hang", "timeout"}};
  for (const auto& [scenario, fault] : cases) {
    const sim::android::Simulator simulator(
        {.scenario = sim::load_scenario(scenario, sim::android::android_states())});
    server.connect(simulator.address());
    AdbOptions options = server.options();
    if (std::string_view(scenario) == "hang") options.wait_limit.timeout = 300 * kMillisecond;
    const Phone phone(options, simulator.address());
    const std::string expected = fault;
    EXPECT_TRUE(soon([&] { return fault_of([&] { read_facts(phone); }) == expected; })) << scenario;
  }
}

TEST(Attachments, AreReadInEveryState) {
  EXPECT_THAT(
      parse_attachments("R58M1                  device usb:1-2 product:a15 model:SM_A155F transport_id:1\n"
                        "0123 4567              no permissions (user in plugdev group; are your udev rules "
                        "wrong?); see [http://developer.android.com/tools/device.html] usb:1-3\n"
                        "adb-2A1-x._adb-tls-connect._tcp\tunauthorized\r\n\n"),
      ElementsAre(FieldsAre("R58M1", "device", "SM A155F", false),
                  FieldsAre("0123 4567", "no permissions", "", false),
                  FieldsAre("adb-2A1-x._adb-tls-connect._tcp", "unauthorized", "", true)));
  EXPECT_EQ(fault_of([] { require_ready({.state = "no permissions"}); }), "no-permissions");
}

TEST(Answers, ADamagedLineSpoilsNoOther) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    const std::string word = std::to_string(random());
    const std::string properties =
        test::damaged("[ro.a]: [b]", random) + "\n[ro.build.id]: [" + word + "]: []\n";
    EXPECT_EQ(parse_properties(properties)["ro.build.id"], word + "]: [");
    const std::string phones =
        test::damaged("a b no permissions model:x", random) + "\n" + word + " device model:A_1";
    const std::vector<Attachment> read = parse_attachments(phones);
    ASSERT_FALSE(read.empty());
    EXPECT_THAT(read.back(), FieldsAre(word, "device", "A 1", false));
  }
}

// The host's own sh says what is right.
TEST(SimulatedShell, AgreesWithARealOne) {
  const char* scripts[] = {
      R"sh(echo 'a  b' "c  $NONE" d\ e ''; echo "it's" '$x' "\$y" "(")sh",
      "false; echo $?; true && echo a || echo b; false && echo c || echo d; ! true; echo $?",
      R"sh(X='1  2'; for i in $X "$X"; do echo "[$i]"; done; echo ${X%% *} ${X#1} ${Y:-z})sh",
      R"sh(A=$(echo a; echo "b)"); echo "$A" `echo c`; (A=1; exit 3); echo $? $A $((2 + 3 * 4 - 1)))sh",
      "if [ 1 -gt 2 ]; then echo a; elif test -z ''; then echo b; else echo c; fi # echo d",
      "i=0; while [ $i -lt 9 ]; do i=$((i+1)); [ $i = 2 ] && continue; [ $i = 4 ] && break; echo $i; done",
      R"sh(printf '%s,%s\n' b 2 a 10 c 1 | sort | cut -d, -f2 | sort -n | tail -n 2 | head -1 | tr 1 7)sh",
      R"sh(printf 'a b c\nd e\n' | while read x y; do echo "$y-$x"; done | grep -v '^e' | wc -l)sh",
      "{ echo a; echo b >&2; } 2>&1 | grep -c .; cat /none 2>/dev/null; echo $? >/dev/null; exit 4",
      "sh -c 'echo $1 $0' a b; echo /no*such; echo \\\n a &&\n echo b"};
  sim::android::Phone phone({});
  for (const char* script : scripts) {
    const test::Finished real = test::run_program({"sh", "-c", script});
    EXPECT_THAT(run_directly(phone, script), FieldsAre(real.exit_code, real.out, real.err)) << script;
  }
  EXPECT_EQ(
      run_directly(phone, "cd /sdcard; echo 1 >a.t; echo 2 >>a.t; : >b.t; echo *.t '*.t'; cat <a.t").out,
      "a.t b.t *.t\n1\n2\n");
  EXPECT_THAT(run_directly(phone, "echo 'a").err, HasSubstr("syntax error"));
  EXPECT_THAT(run_directly(phone, std::string(500, '(')).err, HasSubstr("nested too deeply"));
}

TEST(Quoting, KeepsAnyTextOneWord) {
  const std::string nasty = "a b;$(touch x)`y` 'q' \"d\" \\ * #\n&|<>~=!{a,b}";
  EXPECT_EQ(test::run_program({"sh", "-c", command_line({"printf", "[%s]", nasty, ""})}).out,
            "[" + nasty + "][]");
  EXPECT_THROW(shell_word(std::string(1, '\0')), Error);

  sim::android::Phone phone({});
  EXPECT_TRUE(rc::check([&](std::string text) {
    std::erase(text, '\0');
    const std::vector<std::string> words{"true", text, nasty + text};
    RC_ASSERT(run_directly(phone, command_line(words)).ok());
    RC_ASSERT(phone.history().back() == words);
  }));
  EXPECT_THAT(phone.files().written(), IsEmpty());
}

TEST(ShellPackets, SurviveAnyCut) {
  EXPECT_TRUE(rc::check([](const std::string& data, std::size_t cut) {
    const std::string whole = encode_shell_packet(ShellPacket::kStderr, data);
    std::string bytes = whole.substr(0, cut % whole.size());
    RC_ASSERT(!take_shell_packet(bytes));
    bytes += whole.substr(bytes.size()) + "x";
    RC_ASSERT(take_shell_packet(bytes).value().second == data);
    RC_ASSERT(bytes == "x");
  }));
}

}  // namespace
}  // namespace frameowl::devices::android
