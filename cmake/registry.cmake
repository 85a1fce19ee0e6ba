# Lists what the files in engine/api/passes and engine/api/questions define, so that adding one of
# those takes no other edit.
function(passlens_file_stems stems folder)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/engine/api/${folder}/*.c")
  list(TRANSFORM files REPLACE ".*/(.*)\\.c$" "\\1")
  set(${stems} ${files} PARENT_SCOPE)
endfunction()

passlens_file_stems(all_passes passes)
passlens_file_stems(all_questions questions)

# Sets `name` to a generated C file that lists every question, and the passes that follow.
function(passlens_registry name)
  string(TOUPPER "${ARGN}" passes)
  string(TOUPPER "${all_questions}" questions)
  list(TRANSFORM passes APPEND _PASS)
  list(TRANSFORM questions APPEND _QUESTIONS)
  list(JOIN passes ", " pass_names)
  list(JOIN passes ", &" pass_addresses)
  list(JOIN questions "[], " question_names)
  list(JOIN questions ", " question_addresses)
  set(${name} "${PROJECT_BINARY_DIR}/${name}.c" PARENT_SCOPE)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${name}.c" CONTENT [[
#include "api/passes.h"
#include "api/questions.h"
extern const Pass ${pass_names};
extern const ApiQuestion ${question_names}[];
const Pass *const PASSES[] = {&${pass_addresses}, NULL};
const ApiQuestion *const QUESTION_LISTS[] = {${question_addresses}, NULL};
]])
endfunction()
