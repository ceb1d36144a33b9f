import type {AnnotationQuery, Dashboard, FieldConfig, FieldConfigSource, Panel} from '@grafana/schema';
import type * as stat from '@grafana/schema/dist/esm/raw/composable/stat/panelcfg/x/StatPanelCfg_types.gen';
import type * as timeseries from '@grafana/schema/dist/esm/raw/composable/timeseries/panelcfg/x/TimeSeriesPanelCfg_types.gen';

/** A type as JSON spells it: an enum is its values. */
type Json<T> = T extends string ? `${T}` : T extends object ? {[Key in keyof T]: Json<T[Key]>} : T;

type PanelOf<Type, Options, Custom> = Omit<Panel, 'type' | 'options' | 'fieldConfig'> & {
  type: Type;
  options: Partial<Options>;
  fieldConfig: Omit<FieldConfigSource, 'defaults'> & {defaults: Omit<FieldConfig, 'custom'> & {custom?: Custom}};
};

type KnownPanel = PanelOf<'stat', stat.Options, never> | PanelOf<'timeseries', timeseries.Options, timeseries.FieldConfig>;

/** The Prometheus data source reads keys of its own. */
type Annotation = AnnotationQuery & {expr: string; step: string; titleFormat: string};

declare function check(
  dashboard: Json<Omit<Dashboard, 'panels' | 'annotations'> & {panels: KnownPanel[]; annotations: {list: Annotation[]}}>,
): void;
