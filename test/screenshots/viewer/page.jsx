// A page that shows one board with Perses's own components, which a Perses server would do in the same way.
import { CssBaseline, ThemeProvider } from '@mui/material';
import { ChartsProvider, SnackbarProvider, generateChartsTheme, getTheme } from '@perses-dev/components';
import { ViewDashboard } from '@perses-dev/dashboards';
import { PluginRegistry, dynamicImportPluginLoader } from '@perses-dev/plugin-system';
import * as prometheus from '@perses-dev/prometheus-plugin';
import * as stat from '@perses-dev/stat-chart-plugin';
import * as history from '@perses-dev/status-history-chart-plugin';
import * as table from '@perses-dev/table-plugin';
import * as graph from '@perses-dev/timeseries-chart-plugin';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { QueryParamProvider } from 'use-query-params';
import { WindowHistoryAdapter } from 'use-query-params/adapters/window';

const plugins = dynamicImportPluginLoader(
  [prometheus, stat, history, table, graph].map((module) => ({ resource: module.getPluginModule(), importPlugin: async () => module })),
);
const source = {
  kind: 'GlobalDatasource',
  metadata: { name: 'demo' },
  spec: { default: true, plugin: { kind: 'PrometheusDatasource', spec: { directUrl: location.origin } } },
};
const sources = {
  getDatasource: async () => undefined,
  listDatasources: async () => [],
  getGlobalDatasource: async () => source,
  listGlobalDatasources: async () => [source],
};
const theme = getTheme('light');
window.queries = new QueryClient({ defaultOptions: { queries: { retry: false, refetchOnWindowFocus: false } } });

const spec = await (await fetch(location.pathname + '.json')).json();
createRoot(document.querySelector('main')).render(
  <ThemeProvider theme={theme}>
    <CssBaseline />
    <ChartsProvider chartsTheme={generateChartsTheme(theme, { animation: false })}>
      <SnackbarProvider>
        <QueryClientProvider client={window.queries}>
          <QueryParamProvider adapter={WindowHistoryAdapter}>
            <PluginRegistry pluginLoader={plugins}>
              <ViewDashboard dashboardResource={{ kind: 'Dashboard', metadata: { name: spec.display.name, project: 'demo' }, spec }} datasourceApi={sources} isReadonly />
            </PluginRegistry>
          </QueryParamProvider>
        </QueryClientProvider>
      </SnackbarProvider>
    </ChartsProvider>
  </ThemeProvider>,
);
