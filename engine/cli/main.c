// The passlens command.
#include "cli/memory.h"
#include "cli/program.h"

#include <errno.h>
#include <stdio.h>

static void run_program(void *argument) {
  Program *program = argument;
  Arguments *arguments = &program->arguments;
  *arguments = arguments_read(&program->arena, program->word_count, program->words);
  if (arguments->help) {
    arguments_print_help(arguments);
  } else if (arguments->version) {
    printf("passlens %s (the rules of LLVM 22)\n", pl_version());
  } else {
    program_open(program);
    (arguments->pass ? command_run_pass : command_run_tool)(program);
  }
  if (fflush(stdout) || ferror(stdout))
    fail(program->arena.context, PL_BAD_INPUT, NULL, "cannot write the output: %s",
         strerror(errno));
}

int main(int count, char **words) {
  static char output_buffer[64 << 10];
  setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
  Context context;
  context_init(&context, memory_allocator());
  Program program = {.arena = arena_new(&context), .word_count = count, .words = words};
  pl_status status = context_try(&context, run_program, &program);
  if (status != PL_OK) {
    program_complain(&program, "", &context.error);
    if (status == PL_BAD_USAGE) fputs("Try `passlens --help`.\n", stderr);
    program.exit_status = status == PL_BAD_USAGE ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
  }
  pl_stop(program.run);
  pl_close(program.input);
  pl_engine_free(program.engine);
  arena_release(&program.arena);
  return program.exit_status;
}
