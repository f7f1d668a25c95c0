/* Runs the real window in this process, sends it real events through the X server, and reads what it shows.
 * A `part` is the name of a widget, which is usually that of its type, such as "SsInspector". Every
 * expectation waits until it holds. */
#pragma once

#include "ui/graph/canvas.h"
#include "ui/window/window.h"

/* Gives the program an empty home folder, which a test's subprocess shares. */
void driver_init(int *argc, char ***argv);

/* These make the window that the other calls act on. */
void driver_open(const char *path);
void driver_open_empty(void);
void driver_close(void);
/* Waits for another window of this type, and acts on it until it is left, which closes it. */
void driver_enter(const char *type);
void driver_leave(void);
/* Presses the key that lets a dialog close the window. */
void driver_close_through_dialog(const char *key);

/* Writes a file in a folder that lasts as long as the test, and returns its path. */
const char *driver_write(const char *name, const char *text);
/* The same, in the folder of the file `beside`. */
const char *driver_write_beside(const char *beside, const char *name, const char *text);
/* The same, at a path below the home folder. */
const char *driver_write_at_home(const char *name, const char *text);
char *driver_read(const char *path);
/* The text of a bundled example, with `from` replaced by `to` unless `from` is NULL. */
char *driver_example(const char *name, const char *from, const char *to);

/* As xdotool spells them, separated by spaces: "alt+Right ctrl+j". */
void driver_press(const char *keys);
/* A newline at the end presses Enter. */
void driver_type(const char *text);
/* Clicks the first label in `part` that holds `text`. */
void driver_click(const char *part, const char *text);
void driver_click_widget(GtkWidget *widget);
/* Moves the pointer to a point of `widget`, then has xdotool do `commands`. */
void driver_point(GtkWidget *widget, SsPoint point, const char *commands);

/* Drags `content`, which it takes, from another window onto this one. */
void driver_drop(GdkContentProvider *content);

/* Waits for a dialog, presses `keys`, types `text`, and waits until it has gone. Either may be empty. */
void driver_answer_dialog(const char *keys, const char *text);
/* The same, but the dialog stays. */
void driver_type_in_dialog(const char *text);
/* Waits for the file chooser, and types a path into it. */
void driver_answer_file_chooser(const char *path);
/* The same for a file that exists, and agrees to replace it. */
void driver_replace_in_file_chooser(const char *path);

/* On the selection. An empty text deletes the note. */
void driver_write_note(const char *text);
/* Closes the window, and answers that its notes are not to be saved. */
void driver_discard_and_close(void);

GtkWidget *driver_find(const char *part);
GtkWidget *driver_find_in(const char *part, const char *type);
const SsScene *driver_scene(void);

/* The node with this name once the graph has it, and where it is on the canvas. */
const SsNode *driver_node(const char *name);
SsPoint driver_node_position(const char *name);

void driver_expect(const char *part, const char *text);
void driver_expect_not(const char *part, const char *text);

/* Runs the main loop once. Fails the test, showing all that the window says, if `deadline` has passed. */
void driver_turn(gint64 deadline, const char *awaited);
gint64 driver_deadline(void);

#define DRIVER_AWAIT(condition)                                                                              \
    for (gint64 deadline_ = driver_deadline(); !(condition);)                                                \
    driver_turn(deadline_, #condition)
