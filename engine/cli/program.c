#include "cli/program.h"

#include "cli/files.h"
#include "mir/words.h"

#include <stdio.h>

void program_require(Program *program, bool succeeded) {
  if (succeeded) return;
  program->arena.context->error = *pl_last_error(program->engine);
  fail_again(program->arena.context);
}

void program_open(Program *program) {
  program->blamed_path = program->arguments.path;
  Text text = file_read(&program->arena, program->arguments.path);
  program->engine = pl_engine_new(&program->arena.context->allocator);
  if (!program->engine) fail(program->arena.context, PL_OUT_OF_MEMORY, NULL, "out of memory");
  program->input = pl_open(program->engine, text.start, text.length);
  program_require(program, program->input);
}

Json program_question(Program *program, const char *name) {
  Json question = json_new_object(&program->arena);
  json_add_string(question, "ask", name);
  return question;
}

JsonValue program_ask(Program *program, Json question) {
  Buffer text = buffer_new(&program->arena);
  json_print(question, &text);
  const char *answer =
      pl_ask(program->engine, program->input, program->run, buffer_text(&text).start);
  program_require(program, answer);
  return json_parse(&program->arena, text_of(answer), "", PL_OUT_OF_MEMORY);
}

// As one word for a shell, which the command takes for a file.
static void print_path(const char *path) {
  if (*path == '-') fputs("./", stderr);
  bool plain = true;
  for (const char *c = path; *c; c++) plain &= is_letter(*c) || is_digit(*c) || strchr("_-./", *c);
  if (!plain) fputc('\'', stderr);
  for (; *path; path++)
    if (*path == '\'')
      fputs("'\\''", stderr);
    else
      fputc(*path, stderr);
  if (!plain) fputc('\'', stderr);
}

// The engine calls the user's own file input.c or input.ll.
static void print_command(Text command, const char *path) {
  Text rest = strcmp(path, "-") != 0 ? text_after(command, " input.") : NO_TEXT;
  fprintf(stderr, "  %.*s", TEXT_ARGS(rest.start ? text_before(command, "input.") : command));
  if (rest.start) {
    print_path(path);
    text_take(&rest, ' ');
    fprintf(stderr, " %.*s", TEXT_ARGS(rest));
  }
  fputc('\n', stderr);
}

void program_complain(Program *program, const char *kind, const pl_error *error) {
  const char *path = program->blamed_path;
  Text message = text_of(error->message);
  if (program->arguments.result_path && text_skip(&message, "in LLVM's result: "))
    path = program->arguments.result_path;
  fflush(stdout);
  if (error->line)
    fprintf(stderr, "%s:%u:%u: ", strcmp(path, "-") != 0 ? path : "<stdin>", error->line,
            error->column);
  else
    fputs("passlens: ", stderr);
  fprintf(stderr, "%s%s\n", kind, message.start);
  if (*error->command) print_command(text_of(error->command), path);
}

void program_relay(Program *program, const char *kind, JsonValue complaint) {
  pl_error error = {.line = json_index_or(json_member(complaint, "line"), 0),
                    .column = json_index_or(json_member(complaint, "column"), 0)};
  snprintf(error.message, sizeof error.message, "%s",
           json_string(json_member(complaint, "message")));
  snprintf(error.command, sizeof error.command, "%s",
           json_string_or(json_member(complaint, "command"), ""));
  program_complain(program, kind, &error);
}
