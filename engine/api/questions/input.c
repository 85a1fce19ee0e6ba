// Questions about an input, whatever pass it is for.
#include "api/questions.h"

static void answer_input(const Subject *subject, JsonValue question, Json answer) {
  (void)question;
  const Module *module = subject->module;
  json_add_string(answer, "target", module->target);
  Json functions = json_add_array(answer, "functions");
  for (uint32_t i = 0; i < module->functions.count; i++) {
    Json function = json_add_object(functions, NULL);
    json_add_text(function, "name", module->functions.items[i].name);
    json_add_integer(function, "bytes", (int64_t)module->functions.items[i].text.length);
  }
}

const ApiQuestion INPUT_QUESTIONS[] = {{"input", NEEDS_INPUT, answer_input}, {0}};
