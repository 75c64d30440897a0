import { createContext } from 'react';

/** The company that a flow belongs to, for its pages' legal links. A login may be another company's, or none. */
export const OperatorId = createContext<number | undefined>(undefined);
