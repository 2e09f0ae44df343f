// Reading arguments and writing the result. It includes nothing, because it stands below the
// contestant's code, whose own names could clash with a header's.
#pragma once

namespace judge_driver {

struct Text {
  const char* bytes;
  unsigned long size;
};

// The judge has checked the input against the signature, so these expect no faults.
void begin_array();
bool has_element();
long long read_integer();
double read_double();
bool read_bool();
Text read_string();  // valid until the program ends

void write_mark(const char* mark);
void write_integer(long long value);
void write_unsigned(unsigned long long value);
void write_double(double value);
void write_string(Text text);

/// Hands the result to the judge, and ends the program unless JUDGE_CALLS asks for another call.
void finish_call();

}  // namespace judge_driver
