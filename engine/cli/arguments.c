#include "cli/arguments.h"

#include "api/passes.h"
#include "cli/files.h"
#include "step/run.h"

#include <stdio.h>

#define MISUSE(arena, ...) fail((arena)->context, PL_BAD_USAGE, NULL, __VA_ARGS__)

static const Option *find_option(const Option *options, Text name) {
  while (options->name && !text_is(name, options->name)) options++;
  return options->name ? options : NULL;
}

static void add_option(Json options, const Option *option, const char *value) {
  Arena *arena = options.arena;
  cJSON *earlier = cJSON_GetObjectItemCaseSensitive(options.node, option->name);
  if (option->kind == OPTION_LIST) {
    json_add_string(earlier ? (Json){arena, earlier} : json_add_array(options, option->name), NULL,
                    value);
    return;
  }
  if (earlier) cJSON_DetachItemViaPointer(options.node, earlier); // the last one counts
  uint64_t number;
  if (option->kind == OPTION_FLAG)
    json_add_bool(options, option->name, true);
  else if (option->kind == OPTION_STRING)
    json_add_string(options, option->name, value);
  else if (option->kind == OPTION_FILE)
    json_add_string(options, option->name, file_read(arena, value).start);
  else if (text_to_unsigned(text_of(value), &number) && number <= UINT32_MAX)
    json_add_integer(options, option->name, (int64_t)number);
  else
    MISUSE(arena, "--%s takes a whole number, not `%s`", option->name, value);
}

// Reads --name, --name=VALUE or --name VALUE, and returns how many words that took.
static int read_option(Json options, const Pass *pass, char **words) {
  Text value = text_of(words[0]);
  bool spelled_long = text_skip(&value, "--");
  Text name = text_take(&value, '=');
  bool attached = *text_end(name) == '=';
  const Option *option = find_option(pass->options, name);
  if (!option) option = find_option(COMMON_OPTIONS, name);
  if (!option || !spelled_long)
    MISUSE(options.arena, "%s has no option `%s`", pass->name, words[0]);
  if (option->kind == OPTION_FLAG && attached)
    MISUSE(options.arena, "--%s takes no value", option->name);
  bool follows = option->kind != OPTION_FLAG && !attached;
  if (follows && !words[1])
    MISUSE(options.arena, "--%s needs %s", option->name, option->placeholder);
  add_option(options, option, follows ? words[1] : value.start);
  return 1 + follows;
}

Arguments arguments_read(Arena *arena, int count, char **words) {
  Arguments arguments = {0};
  Json options = json_new_object(arena);
  bool options_ended = false;
  for (int i = 1; i < count; i++) {
    Text word = text_of(words[i]);
    bool is_option = !options_ended && word.length > 1 && word.start[0] == '-';
    if (is_option && text_is(word, "--")) {
      options_ended = true;
    } else if (is_option ? text_is(word, "--help") || text_is(word, "-h")
                         : i == 1 && text_is(word, "help")) {
      arguments.help = true;
    } else if (is_option && (text_is(word, "--version") || text_is(word, "-V"))) {
      arguments.version = true;
    } else if (!arguments.pass) {
      arguments.pass = pass_named(words[i]);
      if (!arguments.pass) MISUSE(arena, "`%s` is not a command", words[i]);
      json_add_string(options, "pass", words[i]);
    } else if (is_option) {
      i += read_option(options, arguments.pass, words + i) - 1;
    } else {
      if (arguments.path)
        MISUSE(arena, "give one FILE, not `%s` and `%s`", arguments.path, words[i]);
      arguments.path = words[i];
    }
  }
  if (!arguments.help && !arguments.version && !arguments.path)
    MISUSE(arena, arguments.pass ? "give a FILE, or - for standard input" : "give a command");
  Buffer text = buffer_new(arena);
  json_print(options, &text);
  arguments.options = buffer_text(&text).start;
  return arguments;
}

static void print_options(const Option *options) {
  enum { COLUMN = 30 };
  for (; options->name; options++) {
    int width =
        printf("  --%s %s", options->name, options->placeholder ? options->placeholder : "");
    if (width >= COLUMN) width = printf("\n") - 1;
    printf("%*s%s\n", COLUMN - width, "", options->help);
  }
}

void arguments_print_help(const Pass *pass) {
  if (pass) {
    printf("usage: passlens %s [OPTION]... FILE\n\n%s\n\nOptions:\n", pass->name, pass->help);
    print_options(pass->options);
    print_options(COMMON_OPTIONS);
  } else {
    puts("usage: passlens COMMAND [OPTION]... FILE\n\n"
         "Makes the decisions of LLVM 22's back end on MIR, and says why.\n\nCommands:");
    for (const Pass *const *each = PASSES; *each; each++)
      printf("  %-13s%s\n", (*each)->name, (*each)->help);
    puts("\n`passlens COMMAND --help` lists a command's options; --version prints the version.");
  }
  puts("\nFILE may be - for standard input. Exit status: 0, 1 for bad input, 2 for bad usage.");
}
