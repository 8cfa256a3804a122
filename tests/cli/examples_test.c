/* Runs the manuals' examples, and checks that --help, shell completion and the
 * manual agree. */
#include "support/sshd.h"
#include "support/test.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

/* Shell command that prints each "$ " example of a man page, with continuation
 * lines joined. */
#define EXTRACT_COMMANDS                                                       \
    "awk '/^[$] / || more { more = sub(/\\\\e$/, \"\"); sub(/^[$] /, \"\"); "  \
    "printf \"%%s%%s\", $0, more ? \"\" : \"\\n\" }' "                         \
    "\"$BODYHOP_SOURCE/man/%s\" | sed 's/\\\\&//g; "                           \
    "s/\\\\-/-/g; "                                                            \
    "s/\\\\e/\\\\/g'"

static void require_programs(const char *programs)
{
    if (run_shell("for each in %s; do command -v $each || exit; done", programs)
            ->status != 0)
        sshd_skip(format_test_string(
            "a required program is not in PATH; required: %s", programs));
}

static void copy_examples(void)
{
    assert_run_result(run_shell("cp \"$BODYHOP_SOURCE\"/man/examples/*.* ."), 0,
                      "");
}

/* Runs the example commands of `page` in order, except those that use ssh.
 * Returns their concatenated stdout. */
static const char *run_page_commands(const char *page)
{
    const char *output = "";
    const char *commands =
        run_shell(EXTRACT_COMMANDS " | grep -v ssh", page)->output;
    copy_examples();
    assert_string_not_equal(commands, "");
    for (const char *end; (end = strchr(commands, '\n')); commands = end + 1) {
        const char *command =
            format_test_string("%.*s", (int)(end - commands), commands);
        const struct run *run = run_shell("%s", command);
        if (run->status != 0)
            fail_msg("command '%s': expected exit status 0, got %d: %s",
                     command, run->status, run->error_output);
        output = format_test_string("%s%s", output, run->output);
    }
    return output;
}

static void test_bot_tutorial_commands(void **)
{
    require_programs("python3 jq gnuplot");
    const char *output = run_page_commands("bodyhop-bots.7");
    assert_non_null(strstr(output, "\"mind\":\"east\",\"x\":10,"));
    assert_non_null(strstr(output, "\"protocol\": 1"));
    assert_null(strstr(output, "\"outcome\":\"running\""));
    assert_string_equal(
        run_shell("jq -r '.outcome + .player.mind' runs.json | uniq")->output,
        "wonexplorer\n");
    assert_non_null(strstr(read_text_file("maze.svg"), "<polygon"));
    assert_string_equal(
        run_shell("jq '.players[0].gems > 0' contest.json")->output,
        "true\ntrue\n");
}

static void test_game_manual_commands(void **)
{
    require_programs("jq gnuplot");
    const char *output = run_page_commands("bodyhop.6");
    assert_non_null(strstr(output, "{\"seed\":7,"));
    assert_non_null(strstr(output, "\n#@"));
    assert_non_null(strstr(read_text_file("meadow.svg"), ">rat<"));
}

static void test_readme_commands(void **)
{
    require_programs("python3");
    assert_run_result(
        run_shell("ln -s \"$BODYHOP_SOURCE/man\" . && "
                  "sed -n '/^    bodyhop/{ /\\\\$/N; s/\\\\\\n *//; "
                  "s/--seeds 1-[0-9]*/--seeds 1-2/; "
                  "s/^ *//; s/  .*//; s/$/ --headless --ticks 30/p; }' "
                  "\"$BODYHOP_SOURCE/README\" | sh -e"),
        0, "\"mind\":\"mine\"");
}

static void test_tutorial_code_matches_example_files(void **)
{
    copy_examples();
    assert_run_result(
        run_shell("sed -n '/^[.]Bd/,/^[.]Ed/p' "
                  "\"$BODYHOP_SOURCE\"/man/bodyhop-bots.7 | "
                  "awk '/^[.$]/ { shell = /^[$]/; next } !shell' >quoted"),
        0, "");
    assert_non_null(strstr(read_text_file("quoted"), "json.loads"));
    assert_string_equal(run_shell("sed 's/^ *//' *.py >lines; "
                                  "sed 's/^ *//' quoted | grep -vxFf lines")
                            ->output,
                        "");
}

static void test_c_bot_wins_corridor(void **)
{
    require_programs("cc");
    copy_examples();
    assert_run_result(
        run_shell("cc -Wall -Werror east.c -o east && bodyhop hall.map "
                  "--headless --bot east=./east --mind player=east"),
        0, "\"outcome\":\"won\"");
}

static void test_population_plot_includes_present_species(void **)
{
    require_programs("jq gnuplot");
    copy_examples();
    struct run *run = run_shell("bodyhop hall.map --spawn frog=1 --seed 1 "
                                "--every 5 --ticks 30 | sh census.sh");
    assert_run_result(run, 0, "</svg>");
    assert_run_result(run, 0, ">frog<");
    assert_run_result(run, 0, ">human<");
    assert_null(strstr(run->output, "zombie"));
}

static void test_gnu_parallel_distributes_seeds(void **)
{
    require_programs("parallel");
    sshd_start();
    sshd_add_key("alpha", "");
    sshd_add_key("beta", "");
    const char *command =
        run_shell(EXTRACT_COMMANDS
                  " | grep sshlogin | sed 's/::: [^>]*/::: 1-2 3-4 5-6 /'",
                  "bodyhop-bots.7")
            ->output;
    assert_run_result(run_shell("PARALLEL_SSH='ssh -F ssh_config' %s", command),
                      0, "");
    assert_string_equal(read_text_file("runs.json"),
                        RUN("maze", "--fog", "--seeds", "1-6")->output);
}

static const char *get_help_options(void)
{
    const char *options =
        run_shell("bodyhop --help | awk '/^  --/ { print $1 }' | sort")->output;
    assert_non_null(strstr(options, "--bot-timeout\n"));
    return options;
}

static void test_manual_options_match_help(void **)
{
    assert_string_equal(
        run_shell(
            "sed -n 's/^[.]It Fl /-/p' "
            "\"$BODYHOP_SOURCE/man/bodyhop.6\" | "
            "awk '{ $1 = $1 \"_\"; gsub(/Ar|Ns| /, \"\"); print }' | sort")
            ->output,
        run_shell("bodyhop --help | grep '^  --' | cut -c3-24 | "
                  "awk '{ print $1 \"_\" tolower($2) }' | sort")
            ->output);
}

/* Returns the sorted bash completions for the last word of `line`. */
static const char *get_completions(const char *line)
{
    const char *word = line + strlen(line);
    while (!strchr(" =", word[-1]))
        word--;
    write_text_file("line", line);
    write_text_file("try",
                    ". \"$BODYHOP_SOURCE/man/bodyhop.bash\"\n"
                    "COMP_LINE=$(cat line) && COMP_POINT=${#COMP_LINE}\n"
                    "_bodyhop bodyhop \"$1\"\n"
                    "for each in \"${COMPREPLY[@]}\"; do echo $each; done\n");
    return run_shell("bash try '%s' | sort", word)->output;
}

static void test_completion_matches_accepted_arguments(void **)
{
    static const char *const cases[][2] = {
        {"bodyhop --hea", "--headless\n"},
        {"bodyhop yar", "yard\nyard.txt\n"},
        {"bodyhop --fog yar", "yard\nyard.txt\n"},
        {"bodyhop --replay yar", "yard.txt\n"},
        {"bodyhop --write=yar", "yard.txt\n"},
        {"bodyhop --seed ", ""},
        {"bodyhop --mind p", "player=\n"},
        {"bodyhop --mind=rat=sw", "sway\n"},
        {"bodyhop --mind all=ai-4", "ai-4\n"},
        {"bodyhop --bot pi=cat --mind player=pi", "pi\npilot\n"},
        {"bodyhop --spawn ro", "robot=\n"},
        {"bodyhop --spawn rat=", ""},
        {"bodyhop --legend X=wa", "wall\nwasp\nwater\n"},
        {"bodyhop --difficulty ", "1\n2\n3\n4\n5\n"},
        {"bodyhop --scenario yar", "yard.txt\n"},
        {"bodyhop --share-dir sha", "shared\n"},
        {"bodyhop --share-dir yar", ""},
        {"bodyhop --share-dir shared --join ", "party\n"},
        {"bodyhop --share-dir=~/shared --watch=p", "party\n"},
        {"bodyhop --join ", ""},
    };
    require_programs("bash");
    write_text_file("yard.txt", "");
    assert_run_result(run_shell("mkdir shared && : >shared/party.save"), 0, "");
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(get_completions(cases[i][0]), cases[i][1]);
    assert_string_equal(get_completions("bodyhop --"), get_help_options());
}

static void test_help_fits_80_columns(void **)
{
    assert_string_equal(
        run_shell("(bodyhop --help; bodyhop --list) | awk 'length > 79'")
            ->output,
        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RUN_TEST(test_bot_tutorial_commands),
        RUN_TEST(test_game_manual_commands),
        RUN_TEST(test_readme_commands),
        RUN_TEST(test_tutorial_code_matches_example_files),
        RUN_TEST(test_c_bot_wins_corridor),
        RUN_TEST(test_population_plot_includes_present_species),
        SSHD_TEST(test_gnu_parallel_distributes_seeds),
        RUN_TEST(test_manual_options_match_help),
        RUN_TEST(test_completion_matches_accepted_arguments),
        RUN_TEST(test_help_fits_80_columns),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
