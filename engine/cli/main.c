// The passlens command. It runs a pass through the same public functions as the page.
#include "cli/arguments.h"
#include "cli/files.h"

#include <errno.h>
#include <stdio.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

typedef struct {
  Arena arena;
  int word_count;
  char **words;
  const char *file_name;
  pl_engine *engine;
  pl_input *input;
  pl_run *run;
} Program;

static void report(const Program *program, uint32_t line, uint32_t column, const char *kind,
                   const char *message) {
  if (line)
    fprintf(stderr, "%s:%u:%u: %s%s\n", program->file_name, line, column, kind, message);
  else
    fprintf(stderr, "passlens: %s%s\n", kind, message);
}

// Makes the engine's failure the program's.
static void require(Program *program, bool succeeded) {
  if (succeeded) return;
  program->arena.context->error = *pl_last_error(program->engine);
  fail_again(program->arena.context);
}

static void write_out(void *user, const char *bytes, size_t length) {
  fwrite(bytes, 1, length, user);
}

static void report_warnings(Program *program) {
  const char *answer = pl_ask(program->engine, NULL, program->run, "{\"ask\":\"run\"}");
  require(program, answer);
  JsonValue run = json_parse(&program->arena, text_of(answer), "", PL_OUT_OF_MEMORY);
  for (JsonValue each = json_first(json_member(run, "warnings")); each.node; each = json_next(each))
    report(program, json_index_or(json_member(each, "line"), 0),
           json_index_or(json_member(each, "column"), 0),
           "warning: ", json_string(json_member(each, "message")));
}

static void run_pass(Program *program, const Arguments *arguments) {
  program->file_name = strcmp(arguments->path, "-") != 0 ? arguments->path : "<stdin>";
  Text text = file_read(&program->arena, arguments->path);
  program->engine = pl_engine_new(NULL);
  if (!program->engine) fail(program->arena.context, PL_OUT_OF_MEMORY, NULL, "out of memory");
  program->input = pl_open(program->engine, text.start, text.length);
  require(program, program->input);
  program->run = pl_start(program->input, arguments->options, write_out, stdout);
  require(program, program->run);
  pl_status status;
  do status = pl_advance(program->run, UINT32_MAX);
  while (status == PL_OK);
  require(program, status == PL_DONE);
  report_warnings(program);
}

static void run_program(void *argument) {
  Program *program = argument;
  Arguments arguments = arguments_read(&program->arena, program->word_count, program->words);
  if (arguments.help)
    arguments_print_help(arguments.pass);
  else if (arguments.version)
    printf("passlens %s (the rules of LLVM 22)\n", pl_version());
  else
    run_pass(program, &arguments);
  if (fflush(stdout) || ferror(stdout))
    fail(program->arena.context, PL_BAD_INPUT, NULL, "cannot write the output: %s",
         strerror(errno));
}

int main(int count, char **words) {
  static char output_buffer[64 << 10];
  setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
  Context context;
  context_init(&context, NULL);
  Program program = {.arena = arena_new(&context), .word_count = count, .words = words};
  pl_status status = context_try(&context, run_program, &program);
  if (status != PL_OK) {
    fflush(stdout);
    report(&program, context.error.line, context.error.column, "", context.error.message);
    if (*context.error.command) fprintf(stderr, "  %s\n", context.error.command);
    if (status == PL_BAD_USAGE) fputs("Try `passlens --help`.\n", stderr);
  }
  pl_stop(program.run);
  pl_close(program.input);
  pl_engine_free(program.engine);
  arena_release(&program.arena);
  return status == PL_OK ? 0 : status == PL_BAD_USAGE ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
}
