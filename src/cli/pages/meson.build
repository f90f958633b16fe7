# Each macro in embedded.h is a C string that holds its files, joined in this order.
page_files = {
  'EMBEDDED_COMMON_CSS': ['common.css'],
  'EMBEDDED_PROBE_CSS': ['probe.css'],
  'EMBEDDED_PROBE_JS': ['clips.js'],
  'EMBEDDED_REPORT_CSS': ['report.css'],
  'EMBEDDED_REPORT_JS': [
    'chart.js',
    'runs.js',
    'time_chart.js',
    'animation_chart.js',
    'distribution_charts.js',
    'report.js',
  ],
}
embedded = configuration_data()
foreach macro, names : page_files
  text = ''
  foreach name : names
    text += import('fs').read(name)
  endforeach
  # An unescaped question mark could begin a trigraph.
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?').replace('\n', '\\n')
  embedded.set(macro, '"' + text + '"')
endforeach
configure_file(output: 'embedded.h', configuration: embedded)
