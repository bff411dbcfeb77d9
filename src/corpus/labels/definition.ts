/** A row of labels.csv. Fields that it does not give are empty. */
export interface LabelDefinition {
  label: string;
  color: string;
  key: string;
  description: string;
  /** The corpus column that the label belongs to. */
  column: string;
}

export const labelFields = ['label', 'color', 'key', 'description', 'column'] as const;
