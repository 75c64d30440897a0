import { Step, StepLabel, Stepper } from '@mui/material';
import type { ReactElement } from 'react';

const STEPS = ['統合元を選ぶ', '統合元を確認', '統合先を選ぶ', '比べて統合'];

export function MergeSteps({ step }: { step: 0 | 1 | 2 | 3 }): ReactElement {
  return (
    <Stepper activeStep={step} sx={{ maxWidth: 720 }}>
      {STEPS.map((label) => (
        <Step key={label}>
          <StepLabel>{label}</StepLabel>
        </Step>
      ))}
    </Stepper>
  );
}
