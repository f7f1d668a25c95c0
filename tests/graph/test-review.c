/* The saved review as a file. */
#include "base/error.h"
#include "model/review.h"

#define AWKWARD "<script>\"a\" \\n | é\nsecond line"

static void test_round_trip(void)
{
    const char *assumption = "lda%16=0";
    SsNote note = {{12, 0, "arith.remsi", "%rows"}, "%rows", AWKWARD, "new"};
    SsReview saved = {
        {"a \"b\".ttir", "tt.func @f() {\n}\n", 7, .route = SS_ROUTE_DESCRIPTORS, .target = SS_TARGET_BMG,
         .assumptions = {&assumption, 1}},
        .moment = "raise:2",
        .access = {30, 2, "tt.load", NULL},
        .selection = note.anchor,
        .notes = {&note, 1},
        .removed_notes = {(const char *[]){"old"}, 1},
        .python = {&(SsExcerpt){"k.py", 3, {(const char *[]){"    x = \"é\"", ""}, 2}}, 1},
    };
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autofree char *json = ss_review_to_json(&saved);
    g_assert_true(ss_is_review(json));
    const SsReview *read = ss_review_parse(arena, json, NULL);
    g_assert_cmpstr(read->notes.items[0].text, ==, AWKWARD);
    g_assert_cmpstr(read->job.text, ==, saved.job.text);
    g_assert_cmpstr(read->job.assumptions.items[0], ==, assumption);
    g_assert_cmpstr(ss_excerpts_line(read->python, "k.py", 3), ==, "    x = \"é\"");
    g_autofree char *again = ss_review_to_json(read);
    g_assert_cmpstr(again, ==, json);
}

static void test_first_version_stays_readable(void)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsReview *review = ss_review_parse(
        arena,
        "{\"format\": \"stridescope-review\", \"version\": 1, \"target\": \"bmg\", \"route\": "
        "\"descriptors\","
        " \"disabled_steps\": [\"cleanup\"], \"step\": \"raise\", \"input\": \"text\", \"lines_before\": 3,"
        " \"notes\": [{\"anchor\": {\"line\": 4, \"access\": 1, \"op\": \"tt.load\"}, \"title\": \"load a\","
        " \"text\": \"slow\"}]}",
        NULL);
    g_assert_cmpint(review->job.target, ==, SS_TARGET_BMG);
    g_assert_cmpint(review->job.route, ==, SS_ROUTE_DESCRIPTORS);
    g_assert_cmpuint(review->job.lines_before, ==, 3);
    g_assert_cmpstr(review->job.disabled_steps.items[0], ==, "cleanup");
    g_assert_cmpuint(review->notes.items[0].anchor.line, ==, 4);
    g_assert_cmpstr(review->notes.items[0].text, ==, "slow");
}

static void test_refusals(void)
{
    g_autofree char *deep = g_strnfill(1000000, '[');
    const struct {
        const char *members, *message;
    } cases[] = {
        {"\"version\": 3, \"input\": 5}", "*saved by a newer Stridescope*"},
        {"\"version\": 1, \"input\": \"tt.fu", "*damaged or cut short*"},
        {"\"version\": 1}", "*'input'*"},
        {"\"version\": 1, \"input\": \"\", \"notes\": [3]}", "*'notes'*"},
        {"\"version\": 1, \"input\": \"\", \"target\": \"z80\"}", "*'target'*"},
        {"\"version\": 1, \"input\": \"\", \"lines_before\": 2000000000}", "*'lines_before'*"},
        {"\"version\": 2, \"input\": \"\", \"python\": [3]}", "*'python'*"},
        {"\"version\": 2, \"input\": \"\", \"python\": [{\"first_line\": 2000000000}]}", "*'first_line'*"},
        {"\"version\": 2, \"input\": \"\", \"python\": [{\"first_line\": 1, \"lines\": [\"a\\nb\"]}]}",
         "*'lines'*"},
        {deep, "*damaged*"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SsArena) arena = ss_arena_new();
        g_autoptr(GError) error = NULL;
        const char *text =
            ss_arena_printf(arena, "{\"format\": \"stridescope-review\", %s", cases[i].members);
        g_assert_null(ss_review_parse(arena, text, &error));
        g_assert_error(error, SS_ERROR, SS_ERROR_INPUT);
        g_assert_true(g_pattern_match_simple(cases[i].message, error->message));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/review/round-trip", test_round_trip);
    g_test_add_func("/review/first-version-stays-readable", test_first_version_stays_readable);
    g_test_add_func("/review/refusals", test_refusals);
    return g_test_run();
}
