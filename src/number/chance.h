/* chance.h: the arithmetic functions whose value their operands do not decide. */
#ifndef HORNLET_CHANCE_H
#define HORNLET_CHANCE_H

#include "number/evaluate.h"

Term random_below(Arithmetic *arithmetic, const Term *operands);
Term random_float(Arithmetic *arithmetic, const Term *operands);
Term cpu_time(Arithmetic *arithmetic, const Term *operands);

#endif
