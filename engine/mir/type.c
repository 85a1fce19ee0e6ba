#include "mir/type.h"

enum { POINTER_BITS = 64, MOST_BITS = 1 << 24, MOST_ADDRESS_SPACES = 1 << 24 };

static bool parse_element(Text text, Type *type) {
  bool pointer = text_skip(&text, "ppcf") ? false : text.length && text.start[0] == 'p';
  while (text.length && is_lowercase(text.start[0])) {
    if (!strchr("spifb", text.start[0])) return false;
    text.start++, text.length--;
  }
  uint64_t number;
  if (!text_to_unsigned(text, &number) || number >= (pointer ? MOST_ADDRESS_SPACES : MOST_BITS))
    return false;
  type->element = pointer ? ELEMENT_POINTER : ELEMENT_SCALAR;
  type->address_space = pointer ? (uint32_t)number : 0;
  // Clang's data layouts make address spaces 270 and 271, its __ptr32, 32 bits wide.
  type->element_bits = !pointer                         ? (uint32_t)number
                       : number == 270 || number == 271 ? 32
                                                        : POINTER_BITS;
  return true;
}

//   type    = element | "<" ["vscale x "] lanes " x " element ">"
//   element = ("s" | "i" | "f" | "bf") bits | "p" address-space
bool type_parse(Text text, Type *type) {
  *type = (Type){0};
  if (!text_skip(&text, "<"))
    return text.length && is_lowercase(text.start[0]) && parse_element(text, type);
  type->scalable = text_skip(&text, "vscale x ");
  uint64_t lanes;
  if (!text_to_unsigned(text_take(&text, ' '), &lanes) || !lanes || lanes > UINT16_MAX)
    return false;
  type->lanes = (uint16_t)lanes;
  if (!text_skip(&text, "x ") || !text.length || text.start[text.length - 1] != '>') return false;
  return parse_element((Text){text.start, text.length - 1}, type) &&
         lanes * type->element_bits <= UINT32_MAX;
}

void type_print(Type type, Buffer *out) {
  if (type.lanes) buffer_format(out, "<%s%u x ", type.scalable ? "vscale x " : "", type.lanes);
  buffer_add_char(out, type.element == ELEMENT_POINTER ? 'p' : 's');
  buffer_add_number(out, type.element == ELEMENT_POINTER ? type.address_space : type.element_bits);
  if (type.lanes) buffer_add_char(out, '>');
}
