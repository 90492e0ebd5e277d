/* Measures of charts and of their layout. */
#ifndef CUBBY_PACK_CHART_REPORT_H
#define CUBBY_PACK_CHART_REPORT_H

#include "cubby/chart.h"

static inline uint32_t chart_width(const cby_chart *chart)
{
    return (uint32_t)chart->max.u - (uint32_t)chart->min.u;
}

static inline uint32_t chart_height(const cby_chart *chart)
{
    return (uint32_t)chart->max.v - (uint32_t)chart->min.v;
}

/* The charts fit the pages at this scale. */
cby_chart_result cby__chart_report(const cby_chart *charts, size_t count, uint32_t scale,
                                   const cby_pack_result *packed);

#endif
