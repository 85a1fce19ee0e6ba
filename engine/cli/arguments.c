#include "cli/arguments.h"

#include "api/passes.h"
#include "cli/files.h"
#include "step/run.h"

#include <ctype.h>
#include <stdio.h>

#define MISUSE(arena, ...) fail((arena)->context, PL_BAD_USAGE, NULL, __VA_ARGS__)

static const struct {
  const char *name, *files, *help;
} TOOLS[] = {
    [TOOL_REPORT] = {"report", "FILE", "rank the functions by what there is to see"},
    [TOOL_COMPARE] = {"compare", "FILE [RESULT]",
                      "hold the result against LLVM's, from RESULT or from FILE's own log"},
    [TOOL_EXTRACT] = {"extract", "FILE", "print one function with only the IR that it needs"}};

static const Option TOOL_OPTIONS[] = {
    {"pass", OPTION_STRING, "regbank|insert|spill", "the pass, if not the one that FILE suits"},
    {"function", OPTION_STRING, "NAME", "take only this function"},
    {0}};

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

// `report` and `compare` hand on any pass's options, and the engine refuses another pass's.
static const Option *option_of(const Arguments *arguments, Text name) {
  const Option *option = find_option(arguments->pass ? COMMON_OPTIONS : TOOL_OPTIONS, name);
  for (const Pass *const *pass = PASSES; *pass && !option; pass++)
    if (arguments->pass ? *pass == arguments->pass : arguments->tool != TOOL_EXTRACT)
      option = find_option((*pass)->options, name);
  return option;
}

// Reads --name, --name=VALUE or --name VALUE, and returns how many words that took.
static int read_option(const Arguments *arguments, char **words) {
  Json options = arguments->options;
  Text value = text_of(words[0]);
  bool spelled_long = text_skip(&value, "--");
  Text name = text_take(&value, '=');
  bool attached = *text_end(name) == '=';
  const Option *option = option_of(arguments, name);
  if (!option || !spelled_long)
    MISUSE(options.arena, "%s has no option `%s`", arguments->command, words[0]);
  if (option->kind == OPTION_FLAG && attached)
    MISUSE(options.arena, "--%s takes no value", option->name);
  bool follows = option->kind != OPTION_FLAG && !attached;
  if (follows && !words[1])
    MISUSE(options.arena, "--%s needs %s", option->name, option->placeholder);
  add_option(options, option, follows ? words[1] : value.start);
  return 1 + follows;
}

static void read_command(Arguments *arguments, const char *word) {
  Arena *arena = arguments->options.arena;
  arguments->command = word;
  arguments->pass = pass_named(word);
  for (Tool tool = TOOL_REPORT; tool < TOOL_COUNT; tool++)
    if (!strcmp(word, TOOLS[tool].name)) arguments->tool = tool;
  if (arguments->pass)
    json_add_string(arguments->options, "pass", word);
  else if (!strcmp(word, "open"))
    MISUSE(arena, "`open` needs the page, so it comes with the npm package, not this program");
  else if (!arguments->tool)
    MISUSE(arena, *word == '-' ? "give a command before `%s`" : "`%s` is not a command", word);
}

static void read_path(Arguments *arguments, const char *word) {
  Arena *arena = arguments->options.arena;
  if (!arguments->path)
    arguments->path = word;
  else if (arguments->tool != TOOL_COMPARE || arguments->result_path)
    MISUSE(arena, "`%s` is one file too many", word);
  else if (!strcmp(word, "-") && !strcmp(arguments->path, "-"))
    MISUSE(arena, "only one of FILE and RESULT can be standard input");
  else
    arguments->result_path = word;
}

Arguments arguments_read(Arena *arena, int count, char **words) {
  Arguments arguments = {.options = json_new_object(arena)};
  bool options_ended = false;
  for (int i = 1; i < count; i++) {
    Text word = text_of(words[i]);
    bool is_option = !options_ended && word.length > 1 && word.start[0] == '-';
    if (is_option && text_is(word, "--"))
      options_ended = true;
    else if (is_option ? text_is(word, "--help") || text_is(word, "-h")
                       : i == 1 && text_is(word, "help"))
      arguments.help = true;
    else if (is_option && (text_is(word, "--version") || text_is(word, "-V")))
      arguments.version = true;
    else if (!arguments.command)
      read_command(&arguments, words[i]);
    else if (is_option)
      i += read_option(&arguments, words + i) - 1;
    else
      read_path(&arguments, words[i]);
  }
  if (!arguments.help && !arguments.version && !arguments.path)
    MISUSE(arena, arguments.command ? "give a FILE, or - for standard input" : "give a command");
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

static void print_commands(void) {
  puts("usage: passlens COMMAND [OPTION]... FILE\n\n"
       "Makes the decisions of LLVM 22's back end on MIR, and says why.\n\nCommands:");
  for (const Pass *const *each = PASSES; *each; each++)
    printf("  %-13s%s\n", (*each)->name, (*each)->help);
  for (Tool tool = TOOL_REPORT; tool < TOOL_COUNT; tool++)
    printf("  %-13s%s\n", TOOLS[tool].name, TOOLS[tool].help);
  puts("  open         step through FILE in the browser (with the npm package only)\n\n"
       "Options:\n"
       "  -h, --help     print this help, or after a command its options\n"
       "  -V, --version  print the version\n\n"
       "Example:\n"
       "  llc-22 -O2 -global-isel -stop-before=regbankselect source.ll -o before.mir\n"
       "  passlens regbank --explain before.mir");
}

void arguments_print_help(const Arguments *arguments) {
  const Pass *pass = arguments->pass;
  Tool tool = arguments->tool;
  if (arguments->command) {
    const char *help = pass ? pass->help : TOOLS[tool].help;
    printf("usage: passlens %s [OPTION]... %s\n\n%c%s.\n\nOptions:\n", arguments->command,
           pass ? "FILE" : TOOLS[tool].files, toupper(*help), help + 1);
    print_options(pass ? pass->options : TOOL_OPTIONS);
    if (pass) print_options(COMMON_OPTIONS);
    if (!pass && tool != TOOL_EXTRACT) puts("  and the pass's own options");
  } else {
    print_commands();
  }
  printf("\nFILE is MIR, a dump, a log or a bare body, or - for standard input.\n"
         "Exit status: 0, 1 for bad input, 2 for bad usage%s.\n",
         tool == TOOL_COMPARE ? ", 3 if the results differ" : "");
}
